import { strings } from "../i18n";

export const tips = strings({
  goal: [
    "Be first to run out of cards. One player becomes landlord and faces the other two.",
    "先出完牌就赢。一人当地主，对抗另外两位农民。",
  ],
  bidHigh: [
    "Your jokers, 2s and aces are strong. Bid to be landlord: you get 3 more cards and play alone.",
    "你的王、2 和 A 不错，可以叫地主：多拿 3 张底牌，一打二。",
  ],
  bidLow: [
    "The top bidder is landlord, alone against two. With few jokers and 2s, it is wise not to bid.",
    "叫分最高的人当地主，一打二。你的王和 2 不多，建议不叫。",
  ],
  landlordLeads: [
    "You are the landlord, so you start. Tap a low card or pair, then Play.",
    "你是地主，由你先出。点一张小牌或一对小牌，再按“出牌”。",
  ],
  peasant: [
    "You are a peasant. If you or the other straw hat runs out first, you both win.",
    "你是农民。你或另一位戴草帽的队友先出完，你们就一起赢。",
  ],
  order: [
    "Cards rank from 3 up to K, A, 2, then the jokers. Suits never matter.",
    "从小到大：3 到 K、A、2、小王、大王，不分花色。",
  ],
  lead: [
    "Both passed, so play anything. Shed low cards first; five or more in a row go at once.",
    "两家都不要，你可以随意出。先出小牌；五张以上的连牌可以一次出掉。",
  ],
  follow: [
    (play: string) => `To beat “${play}”, play the same shape but higher, or Pass. Hint picks for you.`,
    (play: string) => `要压过“${play}”，得出更大的同样牌型，也可以不出。“提示”会帮你选牌。`,
  ],
  onlyBomb: [
    "Only a bomb beats this: four of a kind, or both jokers. It doubles the score, so you may save it.",
    "只有炸弹压得住：四张相同的牌，或双王。炸弹会让分数翻倍，也可以先留着。",
  ],
  cannot: [
    "Nothing of yours beats this, so Pass. You can play again on your next turn.",
    "你没有更大的牌，按“不出”。下一轮还可以再出。",
  ],
  partner: [
    "Your partner played that. It is usually best to Pass and let them run.",
    "这是队友出的牌，通常选择不出，让队友继续走。",
  ],
  overPartner: [
    "Your partner played that. One often passes then, but here it pays to take over: Hint shows how.",
    "这是队友出的牌。通常会让队友走，但这次接过来更好，按“提示”看看。",
  ],
  danger: ["An opponent is nearly out. Now is the time for your high cards.", "对手快出完了，该用大牌顶住了。"],
  goOut: ["All your cards make one play. Select them and Play to win!", "剩下的牌可以一手出完，全选出牌就赢了！"],
});
