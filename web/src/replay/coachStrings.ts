import { strings } from "../i18n";

export const t = strings({
  coach: ["Coach", "复盘教练"],
  offer: [
    "The champion goes through this seat's bids and moves, knowing only what the seat could see.",
    "大师级 AI 只凭这一家当时能看到的牌，复盘叫牌和每一手出牌。",
  ],
  ask: ["Review this seat", "复盘这一家"],
  thinking: ["The coach is going through the hand…", "教练正在复盘…"],
  seated: ["Finish the hand that you are playing first.", "请先打完正在进行的那一局。"],
  chance: ["Chance of winning", "胜率"],
  course: [
    (from: string, to: string) => `Chance of winning, from ${from} to ${to}`,
    (from: string, to: string) => `胜率走势，从 ${from} 到 ${to}`,
  ],
  good: [
    "Well played! Where it mattered, this seat chose as well as the champion.",
    "打得好！关键的几手不输大师级 AI。",
  ],
  fair: ["Mostly sound, but some chances slipped away.", "大体稳健，但错过了一些机会。"],
  poor: ["These choices cost a lot.", "这局的几处选择代价不小。"],
  untested: [
    "No clear mistakes, but this seat had too few real decisions to judge its play.",
    "没有明显失误，但这一家需要自己拿主意的地方太少，还看不出水平。",
  ],
  played: ["Played", "实际出牌"],
  said: ["Said", "实际选择"],
  advised: ["Coach", "教练的选择"],
  points: [(points: string) => `${points} pts`, (points: string) => `${points} 分`],
  small: [(cost: string) => `Smaller losses add up to ${cost}`, (cost: string) => `其余的小损失，合计 ${cost}`],
  hindsight: ["In hindsight", "事后分析"],
  lostBy: [
    "With all cards open, this move lost a won hand. The player may have had no way to know.",
    "三家明牌来算，本来必胜，输在了这一手。不过当时未必看得出来。",
  ],
  lostByPartner: [
    "With all cards open, this move of the partner's lost a won hand. They may have had no way to know.",
    "三家明牌来算，本来必胜，输在了队友的这一手。不过当时未必看得出来。",
  ],
  lostAnyway: [
    "With all cards open, the ending was already lost against best play.",
    "三家明牌来算，只要对手不出错，这个残局怎么打都赢不了。",
  ],
  ending: ["Show the ending", "看这个残局"],
  wins: ["Wins", "这样必胜"],
  alternatives: ["Alternatives", "各种打法"],
  previous: ["This seat's previous choice", "这一家的上一次选择"],
  next: ["This seat's next choice", "这一家的下一次选择"],
  forced: ["There was no other move here.", "这一手别无选择。"],
  over: ["The hand is over.", "这局已经结束。"],
  other: [(name: string) => `Review ${name}'s turn`, (name: string) => `复盘 ${name} 的这一手`],
  line: [
    "How three champions would go on, with the cards really held:",
    "按三家的真实手牌，大师级 AI 接下来会这样打：",
  ],
  goesOut: ["That ends the hand.", "这一手就出完了。"],
  notTop: [
    "The coach also weighs what bombs score and what the play reveals, so its move does not always rank first.",
    "教练还会考虑炸弹的得分，并从出牌推测对手的牌，所以它选的不一定是胜率最高的。",
  ],
  estimate: [
    "Chances and points are estimates, based on what this seat could see.",
    "胜率和分数是估计值，只依据这一家当时已知的信息。",
  ],
});
