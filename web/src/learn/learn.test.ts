import { expect, test } from "vitest";
import { seat, turn, waiting } from "../net/testing";
import type { State } from "../protocol.gen";
import { classify } from "../rules/combos";
import { readings } from "../rules/wild";
import { dress, EXAMPLES, REFUSED, WILD, WILD_EXAMPLES } from "./examples";
import { tips } from "./tipText";
import { lessonsFor, tipFor } from "./tips";

test.each(Object.entries(EXAMPLES))("the picture of a %s is one, with no card twice", (kind, ranks) => {
  expect(classify(ranks)?.kind).toBe(kind);
  expect(new Set(dress(ranks)).size).toBe(ranks.length);
});

test.each(WILD_EXAMPLES)("the picture of a %s with a wild card has one such reading", (kind, ranks) => {
  expect(readings(dress(ranks), WILD).filter((reading) => reading.kind === kind)).toHaveLength(1);
});

test.each(REFUSED)("%s is indeed refused", (ranks) => {
  expect(classify(ranks)).toBeNull();
});

/** Seat 0 holds `held` and must answer seat 2's `played`. */
function facing(held: string, played: string, landlord: number | null, theirCount = 10): State {
  const combo = classify(played);
  const moves = played ? [{ seat: 2, cards: dress(played), combo, by: "bot" as const }] : [];
  return waiting({
    seats: [seat("me"), { ...seat("a"), count: 10 }, { ...seat("b"), count: theirCount }],
    turn: { ...turn(0, landlord === null ? "bid" : "play"), beat: combo },
    hand: {
      id: "h",
      cards: dress(held),
      bids: [],
      doubles: [],
      landlord,
      kitty: [],
      stake: 1,
      wild: null,
      open: [1, 1, 1],
      moves,
    },
  });
}

test.each([
  ["bidHigh", facing("R22A", "", null)],
  ["bidLow", facing("345A", "", null)],
  ["landlordLeads", facing("3459", "", 0)],
  ["cannot", facing("3459", "K", 2)],
  ["partner", facing("345A", "K", 1)],
  ["overPartner", facing("345A", "K", 1)],
  ["danger", facing("345A", "K", 2, 1)],
  ["onlyBomb", facing("33334", "K", 2)],
  ["goOut", facing("AA", "KK", 1)],
] as const)("the guide knows when to say %s", (tip, state) => {
  expect(tipFor(state, tip === "partner")).toBe(tips[tip]);
});

test("the guide names the play to beat", () => {
  expect(tipFor(facing("3AA", "KK", 2), false)).toContain("K");
});

test("the guide urges neither a pass nor a play that Hint might not give", () => {
  expect(tipFor(facing("345A", "K", 1), null)).not.toBe(tips.partner);
  expect(tipFor(facing("345A", "K", 2, 1), true)).not.toBe(tips.danger);
});

test("the goal is taught first even to the first bidder, and the partner only to a peasant", () => {
  expect(lessonsFor(facing("345A", "", null))).toEqual(["goal"]);
  expect(lessonsFor(facing("345A", "", 0))).toEqual(["goal"]);
  expect(lessonsFor(facing("345A", "K", 2))).toEqual(["goal", "peasant"]);
});
