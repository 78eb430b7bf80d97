import { strings } from "../i18n";

export const LEVELS = ["easy", "club", "champion"] as const;

export const levels = strings({
  easy: ["Easy", "新手"],
  club: ["Club", "高手"],
  champion: ["Champion", "大师"],
});

export const levelNotes = strings({
  easy: ["Makes plenty of mistakes. Good for learning.", "经常出错，适合刚学的人。"],
  club: ["Plans its hand and helps its partner.", "会理牌，也会配合队友。"],
  champion: ["Trained by playing itself. Expect to lose.", "靠自我对弈练成，很难赢它。"],
});

export const modeNames = strings({
  classic: ["Classic", "经典"],
  wild: ["Wild", "癞子"],
  no_shuffle: ["No shuffle", "不洗牌"],
  high_stakes: ["High stakes", "高倍场"],
  open_hands: ["Open hands", "明牌"],
  super_double: ["Super double", "超级加倍"],
});

export const t = strings({
  invite: ["Invite", "邀请好友"],
  inviteTitle: ["Invite friends", "邀请好友"],
  inviteLink: ["Invite link", "邀请链接"],
  copy: ["Copy link", "复制链接"],
  copied: ["Copied", "已复制"],
  copyByHand: ["Copy it from the field", "请手动复制"],
  share: ["Share", "分享"],
  shareText: [(mode: string) => `Come and play Dou Dizhu (${mode})`, (mode: string) => `来一起斗地主（${mode}）`],
  qr: ["QR code of the invite link", "邀请链接的二维码"],
  code: ["Code", "房间号"],
  scanOrType: ["Scan it, or read the code aloud.", "扫码加入，或把房间号念给好友。"],
  localOnly: [
    "Only this computer can open this link. For phones on your network, start the server with",
    "这个链接只能在本机打开。想让同一网络里的手机加入，启动服务器时请加上",
  ],
  addBot: ["Add bot", "添加电脑"],
  deskMenu: ["Desk", "牌桌"],
  deskTitle: ["This desk", "本桌"],
  host: ["Host", "房主"],
  remove: ["Remove", "请离"],
  ban: ["Keep out", "禁止再进"],
  offline: ["Offline", "离线"],
  youHost: ["You are the host now", "现在由你当房主"],
  keptOutList: ["Kept out", "已禁止进入"],
  newLink: [
    "The link and the code have changed. Send new guests the new ones.",
    "邀请链接和房间号已更换，请把新的发给其他好友。",
  ],
  staleLink: ["The desk's link has changed. Ask for the new one", "本桌的链接已更换，请向好友要新的"],
  letIn: ["Let back in", "解除禁止"],
  seatKept: [
    (names: string[]) => `Keeping ${names.length > 1 ? "seats" : "a seat"} for ${names.join(" and ")}, offline for now`,
    (names: string[]) => `${names.join("、")} 暂时离线，座位仍保留`,
  ],
  watchers: [(count: number) => `${count} watching`, (count: number) => `${count} 人观战`],
  watching: ["You are watching", "你正在观战"],
  takeSeat: ["Take a seat", "坐下"],
  rename: ["Change name", "改昵称"],
  done: ["Done", "完成"],

  searching: ["Looking for players…", "正在寻找牌友…"],
  confirmed: [
    (ready: number, seated: number) => `${ready} of ${seated} confirmed`,
    (ready: number, seated: number) => `${seated} 人中 ${ready} 人已准备`,
  ],
  idleIn: [
    (s: number) => `Get ready within ${s} s to keep your seat`,
    (s: number) => `请在 ${s} 秒内准备，否则让出座位`,
  ],
  otherIdleIn: [(s: number) => `Waiting ${s} s more for the others`, (s: number) => `再等其他人 ${s} 秒`],
  botsIn: [(s: number) => `Bots join in ${s} s`, (s: number) => `${s} 秒后电脑加入`],
  dealIn: [(s: number) => `Next hand in ${s} s`, (s: number) => `${s} 秒后开始下一局`],
  startNow: ["Start now", "立即开始"],

  houseRules: ["House rules", "玩法"],
  changeRules: ["Change house rules", "修改玩法"],
  saveRules: ["Save", "保存"],
  rulesChanged: ["The house rules changed", "玩法已修改"],
  rob: ["Call and rob", "抢地主"],
  pointsBidding: ["Points bidding", "叫分"],
  doubling: ["Doubling", "加倍"],
  capOf: [(points: number) => `Cap ${points}`, (points: number) => `${points} 分封顶`],
  noHints: ["No hints", "无提示"],
  noCounter: ["No card counter", "无记牌器"],
  voids: ["Leaving in the bidding voids", "叫牌时离开即作废"],
  hands: [(n: number) => (n === 1 ? "1 hand" : `${n} hands`), (n: number) => `共 ${n} 局`],
  wins: [(n: number) => (n === 1 ? "First to 1 win" : `First to ${n} wins`), (n: number) => `先胜 ${n} 局`],
  eachTurn: [(s: number) => `${s} s a turn`, (s: number) => `每手 ${s} 秒`],

  sheet: ["Score sheet", "计分表"],
  hand: ["Hand", "局"],
  total: ["Total", "总分"],
  won: ["Wins", "胜局"],
  standing: ["Final standing", "最终排名"],
  endedLeft: [
    (name: string) => `The match ended early: ${name} left.`,
    (name: string) => `${name} 离开，比赛提前结束。`,
  ],
  endedAway: ["The match ended early: everyone stayed away.", "所有人都长时间离线，比赛提前结束。"],
  formerPlayer: ["(left)", "（已离开）"],

  leaveHandTitle: ["Leave in mid-hand?", "中途离开？"],
  leaveHandWarning: [
    "A stand-in will finish the hand for you, and its score will still be yours.",
    "电脑会替你打完这一局，输赢仍然算你的。",
  ],
  leaveBoardWarning: [
    "While you are gone the table passes for you, and the result counts. You can come back from the standings.",
    "你离开后会自动过牌，成绩照算。可以从排名页回到牌桌。",
  ],
  leaveBoardTitle: ["Leave your desk?", "离开牌桌？"],
  leaveHand: ["Leave the hand", "确定离开"],
  keepPlaying: ["Stay", "继续玩"],
  leaveMatchTitle: ["Leave the match?", "要退出比赛吗？"],
  leaveMatchWarning: [
    "The match ends early for all three, with the totals as they stand, and the others are told that you left.",
    "比赛会提前结束，按当前总分排名，其他人会看到是你离开了。",
  ],
  leaveMatch: ["End match", "结束比赛"],

  noDesk: ["This desk is gone", "找不到这个牌桌"],
  noDeskWhy: [
    "It has closed, or the link was replaced or cut short. Ask for a new one.",
    "牌桌已解散，或者链接已更换、不完整。请好友重新发一个。",
  ],
  cannotJoin: ["You cannot join this desk", "无法加入这个牌桌"],
  keptOut: ["Its host has asked you to stay out.", "房主已禁止你加入。"],
  elsewhere: ["You already have a seat", "你已在另一桌入座"],
  elsewhereWhy: ["To join this desk, you must leave that one.", "要加入这一桌，得先离开原来的牌桌。"],
  switchDesk: ["Leave it and join this desk", "离开原桌，加入这一桌"],
  stay: ["Stay where I am", "留在原桌"],
  retry: ["Try again", "重试"],
  toLobby: ["Go to the lobby", "返回大厅"],
  fullSoWatching: ["The desk is full, so you are watching", "座位已满，你正在观战"],

  challenge: ["Challenge", "约战"],
  asked: ["Asked", "已邀请"],
  recent: ["Played recently", "最近同桌"],
  onlineNow: ["Online now", "在线玩家"],
  challenges: ["invites you to a desk", "邀请你来一局"],
  accept: ["Accept", "接受"],
  decline: ["Decline", "拒绝"],
  declined: [(name: string) => `${name} declined`, (name: string) => `${name} 婉拒了邀请`],
  awaiting: [(name: string) => `Waiting for ${name} to answer…`, (name: string) => `正在等 ${name} 回应…`],
  offerGone: ["That challenge no longer stands", "这个邀请已经失效"],
  lapsed: [(name: string) => `${name} did not answer`, (name: string) => `${name} 没有回应`],

  chat: ["Chat", "聊天"],
  unread: [(n: number) => `Chat, ${n} unread`, (n: number) => `聊天，${n} 条未读`],
  close: ["Close", "关闭"],
  message: ["Message", "输入消息"],
  send: ["Send", "发送"],
  mute: ["Mute", "屏蔽"],
  phrasesOnly: ["During a hand at this desk, only these phrases pass.", "本桌对局中只能发送快捷语。"],
  seatsOnly: ["Only those seated can chat.", "入座后才能发言。"],
});
