import { lookUp, strings } from "../i18n";
import { refusalText } from "../i18n/refusals";
import type { Refusal } from "../net";

export const t = strings({
  clubs: ["Clubs", "亲友圈"],
  what: [
    "A home for a family or an office: one link to pin in your chat, one button to sit down together, and a score table that lasts.",
    "给家人、同事的固定牌局：一个链接置顶在群里，一键同桌，战绩一直保留。",
  ],
  make: ["Make a club", "创建亲友圈"],
  name: ["Club name", "亲友圈名称"],
  create: ["Create club", "创建"],
  toJoin: ["To join a club, open its link.", "要加入别人的亲友圈，打开对方发来的链接即可。"],
  allClubs: ["All my clubs", "我的全部亲友圈"],
  owner: ["Owner", "圈主"],
  online: ["Here now", "在线"],
  pending: ["Awaiting approval", "等待圈主同意"],

  gone: ["This club cannot be found", "找不到这个亲友圈"],
  goneWhy: [
    "Its link may have been replaced or cut short, or you are no longer a member. Ask its owner.",
    "可能是链接已更换或不完整，也可能你已不在圈里。请问问圈主。",
  ],
  invited: ["You are invited to the club", "邀请你加入亲友圈"],
  chooseName: ["Use a name that the others will know.", "取个大家认得出的昵称吧。"],
  join: ["Join the club", "加入亲友圈"],
  ask: ["Ask to join", "申请加入"],
  asked: ["You have asked to join. This page opens once the owner agrees.", "已提交申请，圈主同意后本页会自动进入。"],
  withdraw: ["Withdraw the request", "撤回申请"],
  alreadyIn: ["Already a member on another device?", "已在别的设备上加入过？"],
  bringPlayer: ["Continue as that player", "换回那个身份"],

  invite: ["Invite", "邀请"],
  inviteTitle: ["Invite to the club", "邀请加入亲友圈"],
  link: ["Club link", "亲友圈链接"],
  pin: ["This link lasts. Pin it in your group's chat.", "这个链接长期有效，可以置顶在群里。"],
  shareText: [(name: string) => `Play Dou Dizhu with us in ${name}`, (name: string) => `来「${name}」一起斗地主`],
  here: [(count: number) => `Here now: ${count}`, (count: number) => `${count} 人在线`],
  alone: ["Only you so far. Send the link to your group.", "圈里还只有你，把链接发到群里吧。"],
  play: ["Sit down", "入座开打"],
  playQueue: ["Queue for a seat", "排队上桌"],
  back: ["Back to your desk", "返回牌桌"],
  another: ["Open another desk", "另开一桌"],
  desk: [(number: number) => `Desk ${number}`, (number: number) => `${number} 号桌`],
  playing: ["Playing", "对局中"],
  waiting: ["Waiting", "等待中"],
  freeSeat: ["Free", "空位"],
  watch: ["Watch", "观战"],
  sit: ["Sit here", "坐这桌"],
  requests: [
    (count: number) => `${count} ${count === 1 ? "person asks" : "people ask"} to join`,
    (count: number) => `${count} 人申请加入`,
  ],

  sections: ["The club's pages", "亲友圈栏目"],
  scores: ["Scores", "战绩"],
  hands: ["Hands", "牌局"],
  tournaments: ["Tournaments", "比赛"],
  newTournament: ["New tournament", "创建比赛"],
  noTournaments: [
    "In a tournament everyone plays the same deals. The club's own are for its members alone.",
    "比赛里所有人打同样的几副牌。圈内比赛只有成员能看到和参加。",
  ],
  members: ["Members", "成员"],
  period: ["Score table", "积分榜"],
  tonight: ["Tonight", "今晚"],
  week: ["This week", "本周"],
  all_time: ["All time", "总榜"],
  rank: ["Rank", "名次"],
  player: ["Player", "玩家"],
  won: ["Won", "胜/局"],
  score: ["Score", "积分"],
  noScores: ["No hand has been played yet.", "还没有打过牌。"],
  noneTonight: ["No hand has been played tonight.", "今晚还没开打。"],
  noneThisWeek: ["No hand has been played this week.", "本周还没开打。"],
  tapForRecords: ["Tap a name for head-to-head records.", "点名字可以看交手记录。"],
  headToHead: ["Head to head", "交手记录"],
  noRecords: ["No hands with another member yet.", "还没有和其他成员同桌过。"],
  against: [
    (won: number, lost: number) => `Against: ${won}–${lost}`,
    (won: number, lost: number) => `对阵 ${won} 胜 ${lost} 负`,
  ],
  together: [
    (won: number, lost: number) => `Together: ${won}–${lost}`,
    (won: number, lost: number) => `搭档 ${won} 胜 ${lost} 负`,
  ],
  recordsKey: ["Hands won and lost, and the points taken from each player.", "右侧是从每位对手那里净赢的分数。"],
  landlord: ["Landlord", "地主"],

  approve: ["Approve", "同意"],
  refuse: ["Refuse", "拒绝"],
  removed: ["Removed", "已移出"],
  letIn: ["Let back in", "恢复"],
  manage: ["Manage", "管理"],
  remove: ["Remove from the club", "移出亲友圈"],
  removeWhy: [
    "They lose their seat and see nothing of the club. From then on newcomers need your approval, so that nobody returns as a new guest.",
    "对方会立即离桌，也看不到圈里的任何内容。此后新成员都需要你同意，以防对方换个身份再进来。",
  ],
  handOver: ["Make them the owner", "转让圈主"],
  handOverWhy: ["You stay as a member. Only they can hand it back.", "你会成为普通成员，只有对方才能再转让回来。"],
  leave: ["Leave the club", "退出亲友圈"],
  leaveWhy: [
    "Your scores stay in the table. The link lets you come back.",
    "你的战绩会留在榜上，以后还能通过链接再加入。",
  ],

  settings: ["Club settings", "亲友圈设置"],
  save: ["Save", "保存"],
  rulesLater: ["A desk takes new rules once its hand or match is over.", "正在进行的牌局或比赛结束后，新玩法才生效。"],
  approval: ["Newcomers need my approval", "新成员需要我同意"],
  replace: ["Replace the link", "更换链接"],
  replaceWhy: [
    "The old link will admit nobody new. Members stay, and can go on using it.",
    "旧链接将不能再用来加入。现有成员不受影响，仍可用它进入。",
  ],
  replaced: ["The link is replaced. Invite has the new one", "链接已更换，点「邀请」获取新链接"],
  dissolve: ["Delete the club", "解散亲友圈"],
  dissolveWhy: [
    "Its desks close at once, and its scores are gone for good. Each player keeps their own hands.",
    "所有牌桌立即关闭，战绩永久删除。每个人自己的牌局记录仍会保留。",
  ],
  cancel: ["Cancel", "取消"],
});

const byRule = strings({
  too_many_clubs: ["A player can be in 10 clubs at most", "每人最多加入 10 个亲友圈"],
  club_full: ["This club has its 200 members", "这个亲友圈已满 200 人"],
  club_backlog: ["Too many people are waiting for the owner's approval", "等待圈主同意的人太多了，请稍后再试"],
  club_desks: ["This club has its 20 desks", "这个亲友圈已开满 20 桌"],
});

export function clubRefusalText(refusal: Refusal): string {
  return lookUp(byRule, refusal.rule) ?? refusalText(refusal);
}
