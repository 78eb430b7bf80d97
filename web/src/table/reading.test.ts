import { expect, test } from "vitest";
import type { Bid, Double, State } from "../protocol.gen";
import { multipliers, owed } from "../rules/score";
import { causesOf, currentTrick, lastAction, seatAt, stakeSoFar, unseen } from "./reading";
import { cards, hand, moves, ranks } from "./testing";

const bids = (...values: number[]): Bid[] => values.map((value, at) => ({ seat: at % 3, value, by: "player" }));
const doubles = (...answers: boolean[]): Double[] =>
  answers.map((double, at) => ({ seat: (at + 1) % 3, double, by: "player" }));

test("the next seat is on the right", () => {
  expect([0, 1, 2, null].map((you) => seatAt("right", you))).toEqual([1, 2, 0, 1]);
  expect([0, 1, 2, null].map((you) => seatAt("left", you))).toEqual([2, 0, 1, 2]);
});

test("a trick begins after two passes", () => {
  const trick = (text: string) => currentTrick(moves(text)).map((move) => ranks(move.cards));
  expect(trick("3 - -")).toEqual(["3", "", ""]);
  expect(trick("3 4 - - 55 -")).toEqual(["55", ""]);
  expect(trick("3 - 4 - 5")).toEqual(["3", "", "4", "", "5"]);
});

test("a seat shows its latest move of the trick, until its turn comes", () => {
  const state = { phase: "play", turn: { seat: 1 }, hand: hand({ landlord: 0, moves: moves("3 4 - 5") }) } as State;
  expect([0, 1, 2].map((seat) => lastAction(state, seat))).toEqual([
    state.hand?.moves[3],
    undefined,
    state.hand?.moves[2],
  ]);
});

test("37 cards are unseen during bidding, and fewer as others play", () => {
  const sum = (counts: number[]) => counts.reduce((all, count) => all + count);
  const held = cards("33334455667789TBR");
  expect(sum(unseen(hand({ cards: held })))).toBe(37);
  const later = unseen(hand({ cards: held, kitty: cards("AAA"), moves: moves("KK 22") }));
  expect(later.join("")).toBe("022223334424200");
});

test("the stake follows the bids", () => {
  expect(stakeSoFar(hand({ bids: bids(0) }), "points")).toBeNull();
  expect(stakeSoFar(hand({ bids: bids(1, 2, 0) }), "points")).toBe(2);
  expect(stakeSoFar(hand({ bids: bids(1, 1, 0, 1) }), "rob")).toBe(4);
  expect(stakeSoFar(hand({ bids: bids(0, 0, 0), stake: 1 }), "rob")).toBe(1);
});

test("bid 3, a bomb, a rocket, a spring, one double and a redouble make 96 and 24", () => {
  const causes = {
    ...causesOf(hand({ landlord: 0, doubles: doubles(true, false, true), moves: moves("3 4444 BR") })),
    spring: true,
  };
  expect([1, 2].map((peasant) => owed({ ...causes, stake: 3 }, peasant))).toEqual([96, 24]);
  expect([0, 1, 2, null].map((you) => multipliers(causes, you))).toEqual([[8, 32], [32], [8], [8, 32]]);
});

test("four with kickers is no bomb", () => {
  expect(multipliers(causesOf(hand({ landlord: 0, moves: moves("333345") })), 0)).toEqual([1]);
});
