import { strings } from "../i18n";

export const reasons = strings({
  chat: ["Abuse or spam", "辱骂或刷屏"],
  name: ["Offensive name", "昵称不当"],
  cheating: ["Cheating", "作弊或串通"],
  other: ["Something else", "其他"],
});
