import { expect, test } from "vitest";
import type { Record as HandRecord } from "../protocol.gen";
import { doubleFactor, frameBefore, framesOf, openFactor } from "./frames";

const plays = [["4S"], [], [], ["BJ", "RJ"], [], [], ["9S"]];
const record = {
  hands: [["3S"], ["4S", "BJ", "RJ"], ["5S"]],
  kitty: ["9S"],
  bids: [0, 3].map((value, seat) => ({ seat, value })),
  doubles: [2, 0].map((seat) => ({ seat, double: false })),
  moves: plays.map((cards, at) => ({ seat: (at + 1) % 3, cards, combo: cards[1] ? { kind: "rocket" } : null })),
  result: { landlord: 1 },
} as HandRecord;
const frames = framesOf(record);

test("the kitty joins the landlord's hand with the last bid, and cards leave as they are played", () => {
  expect(frames.map(({ hands }) => hands[1]?.length)).toEqual([3, 3, 4, 4, 4, 3, 3, 3, 1, 1, 1, 0]);
  expect(frames.map(({ landlord }) => landlord).slice(0, 3)).toEqual([null, null, 1]);
  expect(frames[frames.length - 1]).toMatchObject({ hands: [["3S"], [], ["5S"]], bombs: 1, next: null });
});

test("doubling and each lead clear the table", () => {
  expect(frames.map(({ shown }) => shown.filter(Boolean).length)).toEqual([0, 1, 2, 1, 2, 1, 2, 3, 1, 2, 3, 1]);
});

test("the frame before a move has its seat to act", () => {
  record.moves.forEach((move, index) => expect(frames[frameBefore(record, index)]?.next).toBe(move.seat));
});

test("a hand is open, and a seat has doubled, only from when that happened", () => {
  const doubles = [
    { seat: 2, double: true, factor: 4 },
    { seat: 0, double: true },
  ];
  const played = { ...record, doubles, result: { landlord: 1, open: [5, 2, 1] } } as HandRecord;
  const course = (factor: typeof openFactor, of: HandRecord) =>
    [0, 1, 2].map((seat) => [0, 1, 2, 3, 4, 5].map((step) => factor(of, seat, step)).join(""));
  expect(course(openFactor, played)).toEqual(["555555", "111122", "111111"]);
  expect(course(doubleFactor, played)).toEqual(["111122", "111111", "111444"]);
  expect(course(openFactor, record)).toEqual(["111111", "111111", "111111"]);
});
