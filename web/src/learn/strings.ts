import { strings } from "../i18n";

export const t = strings({
  rules: ["Rules", "规则"],
  guide: ["Guide", "新手引导"],
  nextTip: ["Next tip", "下一条"],
  endGuide: ["End the guide", "关闭引导"],
});
