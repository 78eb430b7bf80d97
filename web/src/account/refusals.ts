import { lookUp, strings } from "../i18n";
import type { Refusal } from "../net/messages";
import { when } from "./format";

const byRule = strings({
  banned: ["You are banned from this server", "你已被本服务器封禁"],
  refused_word: ["That holds a word which this site does not allow", "含有本站不允许使用的词语"],
  reports: ["You have made many reports today. Try again tomorrow", "今天举报的次数太多了，请明天再试"],
  name_reserved: ["That name is reserved for the server", "这个昵称是系统保留的，请换一个"],
});

const t = strings({
  muted: [(end: string) => `You are muted until ${end}`, (end: string) => `你已被管理员禁言，${end} 解除`],
});

export function mutedText(msLeft: number): string {
  return t.muted(when(new Date(Date.now() + msLeft).toISOString()));
}

/** The refusals that are about who the player is, and that may come on any screen. */
export function accountRefusalText({ rule, retry_ms = 0 }: Refusal): string | undefined {
  return rule === "muted" ? mutedText(retry_ms) : lookUp(byRule, rule);
}
