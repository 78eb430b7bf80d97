import { strings } from "../i18n";

export const t = strings({
  undo: ["Undo", "悔牌"],
  restart: ["Restart", "重来"],
  tryAgain: ["Try again", "再试一次"],

  practice: ["Play from here", "从这里接着打"],
  unrated: ["Practice", "练习"],
  toReplay: ["Back to the replay", "返回回放"],
  thisTime: ["This time", "这一次"],
  realHand: ["The real hand", "原来那局"],
  nobodyBid: ["Nobody bid", "没人叫地主"],
  outcome: [
    (won: boolean, landlord: boolean) => `${won ? "won" : "lost"} as ${landlord ? "landlord" : "peasant"}`,
    (won: boolean, landlord: boolean) => `当${landlord ? "地主" : "农民"}，${won ? "赢了" : "输了"}`,
  ],
});
