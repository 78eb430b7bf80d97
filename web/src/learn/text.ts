import { strings } from "../i18n";

export const text = strings({
  title: ["How to play", "斗地主怎么玩"],
  tryIt: ["Learn in one guided hand", "跟着提示打一局"],

  goalTitle: ["One against two", "一打二"],
  goal: [
    "Three players get 17 cards each. One becomes the landlord and takes the three left over, the kitty. The other two are peasants, and play as a team. The side that first empties one hand wins.",
    "三人各拿 17 张牌。其中一人成为地主，拿走剩下的 3 张底牌；另外两人是农民，结成一队。哪一方有人先出完牌，哪一方就获胜。",
  ],
  landlord: ["Landlord", "地主"],
  peasants: ["Peasants", "农民"],
  peasant: ["Peasant", "农民"],
  versus: ["vs", "对"],

  orderTitle: ["Which card is higher", "牌的大小"],
  order: [
    "From low to high. The 2 beats the ace, and the red joker is the highest single card. Suits never matter.",
    "从小到大排列。2 比 A 大，单张里大王最大，不分花色。",
  ],

  turnTitle: ["Taking turns", "轮流出牌"],
  turn: [
    "The landlord leads any combination. Going counter-clockwise, each player beats it with a higher one of the same shape and length, or passes. Whoever leads must play. The others may pass even if they could beat it, and play again later.",
    "地主先出任意牌型。按逆时针顺序，每人出牌型和张数相同、点数更大的牌，或者不出。先出的人必须出牌；跟牌时要得起也可以不出，下一轮还能再出。",
  ],
  pass: ["Pass", "不出"],
  afterPasses: [
    "After two passes, whoever played last leads anything they like.",
    "两家都不出，最后出牌的人就可以重新出任意牌型。",
  ],

  combosTitle: ["Combinations", "牌型"],
  combos: [
    "Chains run from 3 to A. Extra cards, the kickers, do not count when plays are compared.",
    "连牌只能从 3 到 A。比大小时只看主牌，不看带的牌。",
  ],
  refusedTitle: ["Not allowed here", "这些不能出"],

  biddingTitle: ["Choosing the landlord", "叫地主"],
  pointsName: ["Points", "叫分"],
  points: [
    "Each player speaks once: pass, or bid 1, 2 or 3, above the best so far. The best bid is landlord, and sets the stake.",
    "每人一次机会：不叫，或叫 1、2、3 分，必须比前面的高。叫分最高的人当地主，所叫的分就是底分。",
  ],
  robName: ["Call and rob", "抢地主"],
  rob: [
    "A house rule. One player calls, the others may rob, and the caller may rob back. The last is landlord. The stake starts at 1, and each rob doubles it.",
    "可选玩法。一人叫地主后，其他人可以抢，叫的人还能再抢回一次，最后抢到的当地主。底分为 1，每抢一次翻一倍。",
  ],
  redealName: ["Nobody wants it", "无人叫地主"],
  redeal: [
    "The cards are dealt again. On the third such deal, the first to speak is landlord at stake 1.",
    "重新发牌。连续三次无人叫，则由先叫的人当地主，底分为 1。",
  ],

  scoreTitle: ["Scoring", "计分"],
  score: [
    "Each peasant wins this from the landlord, or pays it. These are points, never money.",
    "每位农民与地主结算下面的分数。只计分，不涉及金钱。",
  ],
  stake: ["Stake", "底分"],
  eachBomb: ["×2 each bomb or rocket", "每个炸弹或王炸 ×2"],
  aSpring: ["×2 for a spring", "春天 ×2"],
  springName: ["Spring", "春天"],
  spring: [
    "The landlord wins before either peasant plays a card, or the peasants win when the landlord has played only once.",
    "地主出完牌时农民一张未出；或农民获胜时地主只出过一手（反春）。",
  ],
  doublingName: ["Doubling", "加倍"],
  doubling: [
    "A house rule. Once the kitty is shown, each peasant may double their own score, and the landlord may redouble against those who did.",
    "可选玩法。亮出底牌后，每位农民可以给自己的分数加倍；地主可以对加倍的农民再加倍。",
  ],
});

export const kindNotes = strings({
  solo: ["Any one card", "任意一张"],
  pair: ["Two of a rank", "两张点数相同"],
  trio: ["Three of a rank", "三张点数相同"],
  trio_solo: ["A trio and any other card", "三张加任意一张"],
  trio_pair: ["A trio and another pair", "三张加一对"],
  straight: ["Five or more in a row", "五张或更多连续的单牌"],
  pair_chain: ["Three or more pairs in a row", "三对或更多连续的对子"],
  plane: ["Two or more trios in a row", "两个或更多连续的三张"],
  plane_solos: ["One card for each trio", "每个三张带一张"],
  plane_pairs: ["One pair for each trio", "每个三张带一对"],
  four_solos: ["Does not count as a bomb", "不算炸弹"],
  four_pairs: ["Does not count as a bomb", "不算炸弹"],
  bomb: ["Beats any other shape, and lower bombs", "大过其他牌型和更小的炸弹"],
  rocket: ["Beats everything", "最大的牌"],
});
