import { accountRefusalText } from "../account/refusals";
import type { Refusal } from "../net/messages";
import { lookUp, strings } from ".";

/** Why cards form no combination, by the server's `rule`. */
export const brokenRules = strings({
  both_jokers: ["Both jokers are the rocket, and are never kickers", "双王是王炸，不能当带牌"],
  kicker_pairs: ["Kicker pairs must differ: four alike are no kickers", "带的对子点数不能相同，四张同点不能当带牌"],
  kicker_rank: ["A kicker cannot have the rank of one of the trios", "带的牌不能和飞机本身的点数相同"],
  kicker_trio: ["A trio next to the plane cannot be its kickers", "与飞机相连的三张不能当带牌"],
  chain_range: ["Chains run from 3 to A, without 2s or jokers", "连牌只能从 3 到 A，不能有 2 和王"],
  short_chain: ["A straight needs five cards, a pair chain three pairs", "顺子至少五张，连对至少三对"],
  chain_gap: ["The ranks of a chain must follow each other", "连牌的点数必须相连"],
  kickers: ["A trio takes one card or pair; four take two cards or pairs", "三张带一张或一对，四张带两张或两对"],
  plane_kickers: ["A plane takes one card for each trio, or one pair for each", "飞机的每个三张各带一张，或各带一对"],
  wild: ["No rank for the wild cards fits, and they are never jokers", "癞子当什么都不成牌型，癞子也不能当王"],
  reading: ["These cards cannot be played as that", "这些牌不能当这种牌型出"],
  no_shape: ["These cards form no combination", "这些牌不成牌型"],
});

const byCode = strings({
  offline: ["The server cannot be reached", "连不上服务器"],
  rate_limited: ["Too many tries. Wait a moment", "操作太频繁，请稍后再试"],
  bad_request: ["The server did not accept that", "服务器不接受这个请求"],
  unauthorized: ["You are not logged in", "登录已失效"],
  too_large: ["That is too large", "内容太大了"],
  already_seated: ["You already have a seat at another desk", "你已经在另一桌入座了"],
  not_found: ["Not found. It may be gone, or the link may be wrong", "找不到了：可能已经结束，或者链接有误"],
  desk_full: ["That desk is full", "这桌已经满了"],
  not_seated: ["You have no seat at this desk", "你还没有入座"],
  forbidden: ["That is not allowed here", "这里不允许这样做"],
  stale_turn: ["That turn is over", "这一轮已经过去了"],
  not_your_turn: ["It is not your turn", "还没轮到你"],
  wrong_phase: ["That cannot be done right now", "现在不能这样做"],
  illegal_bid: ["That bid is not allowed", "不能这样叫分"],
  must_lead: ["You lead, so you must play", "轮到你先出，不能不出"],
  not_in_hand: ["Those cards are not in your hand", "你手里没有这些牌"],
  not_a_combination: ["These cards form no combination", "这些牌不成牌型"],
  does_not_beat: ["That does not beat the last play", "你的牌没有大过上家"],
  ambiguous: ["Choose what the wild cards stand for", "请选择癞子当什么牌"],
  unavailable: ["The server is busy. Try again in a moment", "服务器暂时繁忙，请稍后再试"],
  bots_busy: ["The server's bots are all busy. Try again in a moment", "电脑玩家都在忙，请稍后再试"],
  cooldown: ["You left hands unfinished, so quick match is paused for you", "你多次中途离开，暂时不能快速开始"],
});

const t = strings({
  retry: [
    (text: string, seconds: number) => `${text} (${seconds < 90 ? `${seconds} s` : `${Math.ceil(seconds / 60)} min`})`,
    (text: string, seconds: number) =>
      `${text}（${seconds < 90 ? `${seconds} 秒` : `${Math.ceil(seconds / 60)} 分钟`}）`,
  ],
});

/** A refusal in the player's language. A code that this client does not know shows the server's own message. */
export function refusalText(refusal: Refusal): string {
  const { code, rule, message, retry_ms = 0 } = refusal;
  const personal = accountRefusalText(refusal);
  if (personal) return personal;
  const text = lookUp(brokenRules, rule) ?? lookUp(byCode, code) ?? message;
  return retry_ms > 1000 ? t.retry(text, Math.ceil(retry_ms / 1000)) : text;
}
