import { strings } from "../i18n";

export const verdicts = strings({
  pass: ["Fair deal", "发牌已验证"],
  unknown: ["Deal partly checked", "发牌部分验证"],
  fail: ["Deal failed the check", "发牌验证未通过"],
  waiting: ["Deal checked later", "发牌稍后验证"],
});

export const summaries = strings({
  pass: [
    "Your browser shuffled the deck again by itself and got the same cards. Your own random number went into that shuffle after the server had locked in its part.",
    "你的浏览器自己重新洗了一遍牌，结果完全一致。服务器先锁定了它的随机数，之后你的随机数才加入洗牌。",
  ],
  unknown: [
    "The cards follow from the numbers below, but this browser added none of its own, so it cannot tell how they were chosen. That is normal if you watched, were dealt in without pressing Ready, or played on another device.",
    "这副牌确实由下面的数字洗出，但其中没有本浏览器的随机数，所以无法判断这些数字是怎么选的。观战、没点准备就被发牌、或在别的设备上打的牌，都会这样。",
  ],
  fail: [
    "What the server revealed does not fit what your browser saw. The server is either faulty or rigged. Take a screenshot of this and show it to whoever runs it.",
    "服务器公布的数据与你的浏览器看到的不符，服务器可能有故障，也可能在作弊。请截图并告知服务器的管理员。",
  ],
});

/** What is said differently of a tournament's board. */
export const ofBoards = strings({
  waiting: [
    "Others have yet to play these cards, so their seed stays secret until the board closes. Then your browser checks it against the commitment below: open this hand's replay, or the board in the standings.",
    "还有人没打这副牌，所以种子要等这副牌结束后才公布。到时打开本局回放，或在排名里点这副牌，你的浏览器就会用下面的承诺来核对。",
  ],
  pass: [
    "Your browser shuffled the deck again by itself and got the same cards, from the seed that the server had locked in before you played.",
    "你的浏览器用服务器在你打牌之前就锁定的种子，自己重新洗了一遍牌，结果完全一致。",
  ],
  unknown: [
    "The cards follow from the seed below, but this browser was not shown its commitment while the board was open.",
    "这副牌确实由下面的种子洗出，但本浏览器在这副牌结束前没有见过它的承诺。",
  ],
  untouched: [
    "Nothing was added to the seed, so everyone got these cards",
    "种子里没有掺入别的数，所以人人拿到同一副牌",
  ],
  chosen: [
    "Players add no random number to a board, so whoever runs the server could have picked it before locking it in.",
    "比赛用牌不掺入玩家的随机数，所以服务器的管理员有可能在锁定之前挑过牌。",
  ],
});

export const findings = {
  seed: strings({
    pass: ["The server used the seed that it had locked in", "服务器用的正是事先锁定的种子"],
    unknown: ["This browser has no note of what the server locked in", "本浏览器没有记下服务器事先锁定的内容"],
    fail: ["The seed is not the one that the server had locked in", "种子不是服务器事先锁定的那个"],
  }),
  entropy: strings({
    pass: ["Your random number went into the shuffle", "你的随机数参与了洗牌"],
    unknown: ["No random number from this browser is in the shuffle", "洗牌没有用到本浏览器的随机数"],
    fail: ["The server left out, changed or added a random number", "服务器丢掉、改动或私自添加了随机数"],
  }),
  cards: strings({
    pass: ["Every card you saw follows from that shuffle", "你看到的每张牌都与洗牌结果一致"],
    unknown: ["The cards were not checked", "没有核对牌面"],
    fail: ["The cards dealt do not follow from that shuffle", "发出的牌与洗牌结果不符"],
  }),
};

export const t = strings({
  limits: ["What this does not prove", "这不能证明什么"],
  peeking: ["Whoever runs the server can still look at the cards.", "服务器的管理员仍然能看到所有人的牌。"],
  ownSeat: [
    "With a seat of their own at your desk, they could pick that seat's number after seeing yours. Against bots they cannot.",
    "如果管理员自己也坐在你这桌，就能在看到你的随机数之后再挑自己的。对手都是电脑时则做不到。",
  ],
  page: [
    "This page comes from the same server. For a second opinion, download the record from the replay and check it with the command landlord verify.",
    "本页面也来自同一台服务器。想独立核对，可以在回放里下载牌谱，再用 landlord verify 命令检查。",
  ],
  numbers: ["The numbers", "原始数据"],
  commitment: ["Commitment (SHA-256 of the seed)", "承诺（种子的 SHA-256）"],
  remembered: ["Commitment that this browser was shown", "本浏览器当时收到的承诺"],
  seed: ["Seed", "种子"],
  entropy: [(seat: number) => `Random number of seat ${seat + 1}`, (seat: number) => `${seat + 1} 号位的随机数`],
  sent: ["Random number that this browser sent", "本浏览器发出的随机数"],
  redeals: ["Redeals", "重新发牌次数"],
});
