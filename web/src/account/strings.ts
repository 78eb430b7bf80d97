import { strings } from "../i18n";

export const t = strings({
  account: ["Account", "账号"],
  profile: ["Profile", "战绩"],
  history: ["My hands", "我的牌局"],
  leaderboard: ["Leaderboard", "排行榜"],
  sections: ["Your records", "我的记录"],
  rating: ["Rating", "等级分"],
  wildRating: ["Wild rating", "癞子等级分"],
  playNow: ["Go and play", "去打一局"],
});
