import { comboName } from "../cards";
import { strings } from "../i18n";
import type { Record as HandRecord } from "../protocol.gen";
import type { Action } from "./frames";

export const t = strings({
  title: ["Replay", "牌局回放"],
  winner: [
    (landlord: boolean) => (landlord ? "The landlord won" : "The peasants won"),
    (landlord: boolean) => (landlord ? "地主获胜" : "农民获胜"),
  ],
  passedOut: ["All three passed", "三家都不叫"],
  board: [(n: number) => `Board ${n}: standings`, (n: number) => `第 ${n} 副：查看排名`],
  unchecked: ["A file's names and date cannot be checked.", "文件里的昵称和时间无法核实。"],
  uncheckedDate: [" (says the file)", "（据文件所记）"],
  another: ["Open another", "打开其他牌谱"],
  table: ["Table", "牌桌"],
  landlord: ["Landlord", "地主"],
  kitty: ["Kitty", "底牌"],
  stake: ["Stake", "底分"],
  bombs: ["Bombs", "炸弹"],
  spring: ["Spring", "春天"],
  wild: ["Wild", "癞子"],
  openBy: [(factor: number) => `Open ×${factor}`, (factor: number) => `明牌 ×${factor}`],
  doubledBy: [(factor: number) => `Doubled ×${factor}`, (factor: number) => `加倍 ×${factor}`],
  better: ["Coach", "教练会出"],
  betterPass: ["Coach: pass", "教练会不出"],
  standIn: ["stand-in", "托管"],
  dealt: ["The cards are dealt", "发牌"],
  hidden: [(n: number) => `${n} cards face down`, (n: number) => `${n} 张暗牌`],
  pass: ["Pass", "不出"],
  noBid: ["No bid", "不叫"],
  points: [(n: number) => `Bids ${n}`, (n: number) => `${n} 分`],
  call: ["Calls", "叫地主"],
  rob: ["Robs", "抢地主"],
  noRob: ["No rob", "不抢"],
  double: ["Doubles", "加倍"],
  redouble: ["Redoubles", "再加倍"],
  superDouble: ["Super doubles", "超级加倍"],
  noDouble: ["No double", "不加倍"],
  position: ["Position in the hand", "回放进度"],
  first: ["To the deal", "回到开头"],
  previous: ["Step back", "上一步"],
  play: ["Play the replay", "播放"],
  pause: ["Pause", "暂停"],
  next: ["Step forward", "下一步"],
  last: ["To the end", "跳到结尾"],
  seat: ["Seat", "视角"],
  open: ["All hands open", "三家明牌"],
  download: ["Download", "下载牌谱"],
  share: ["Share", "分享"],
  anyone: ["Anyone with this link can replay the hand.", "拿到链接的人都能看这局回放。"],
});

/** An action in a word or two. A bid that is not in the record needs the `place` where it would stand. */
export function wordsFor(action: Action, record: HandRecord, place?: number): string {
  if ("cards" in action) return action.combo ? comboName(action.combo) : t.pass;
  if ("double" in action) {
    if (!action.double) return t.noDouble;
    if (action.factor === 4) return t.superDouble;
    return action.seat === record.result.landlord && !record.options.super_double ? t.redouble : t.double;
  }
  if (record.options.bidding === "points") return action.value ? t.points(action.value) : t.noBid;
  const called = record.bids.slice(0, place ?? record.bids.indexOf(action)).some(({ value }) => value);
  if (called) return action.value ? t.rob : t.noRob;
  return action.value ? t.call : t.noBid;
}
