import { afterEach, expect, test } from "vitest";
import { language } from "../i18n";
import { callOut } from "../sound/voice";
import { cards, ranks } from "../table/testing";
import { cardName, comboName } from "./names";
import { byGroups, byRank, laidOut } from "./order";

afterEach(() => void (language.value = "en"));

test("a hand sorts by rank or by groups", () => {
  const hand = cards("3335599992BRA");
  expect(ranks(byRank(hand))).toBe("RB2A999955333");
  expect(ranks(byGroups(hand))).toBe("RB9999333552A");
});

test.each([
  ["A333", "333A"],
  ["22334443", "44433322"],
  ["333444555777", "555444333777"],
  ["3R5555", "5555R3"],
])("%s is laid down body first, as %s", (played, laid) => {
  expect(ranks(laidOut(cards(played)).cards)).toBe(laid);
});

test.each([
  // played, the reading's kind and rank, as it lies, what each stands for
  ["789TJ", "straight", "8", "7JT98", "QJT98"],
  ["55799", "trio_pair", "5", "55799", "55599"],
  ["55799", "trio_pair", "9", "99755", "99955"],
  ["5557", "trio_solo", "5", "5557", "5557"],
] as const)("with 7 wild, %s as a %s of %s lies as %s and shows %s", (played, kind, rank, order, shown) => {
  const laid = laidOut(cards(played), { kind, rank, length: kind === "straight" ? 5 : 1 }, "7");
  expect([ranks(laid.cards), laid.ranks?.join("")]).toEqual([order, shown]);
});

test("wild cards claim no rank while the reading is unknown", () => {
  expect(laidOut(cards("5557"), null, "7").ranks).toBeUndefined();
});

test("a ten is 10 in both languages, and plays are called as players call them", () => {
  const straight = { kind: "straight", rank: "6", length: 5 } as const;
  const said = () => [
    cardName("TH"),
    cardName("RJ"),
    comboName(straight),
    callOut({ kind: "pair", rank: "Q", length: 1 }),
  ];
  language.value = "en";
  expect(said()).toEqual(["10 of hearts", "red joker", "Straight · 6–10", "pair of queens"]);
  language.value = "zh";
  expect(said()).toEqual(["红桃10", "大王", "顺子 · 6–10", "对圈"]);
});
