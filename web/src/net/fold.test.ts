import { expect, test } from "vitest";
import type { DeskEvent, Result, State } from "../protocol.gen";
import { fold } from "./fold";
import { NO_WAITS, seat, turn, waiting } from "./testing";

type Bare<E> = E extends DeskEvent ? Omit<E, "desk" | "seq"> : never;

function frozen<T>(value: T): T {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/** Each state is frozen, so a fold that changed its input would throw. */
function after(state: State, ...events: Bare<DeskEvent>[]): State {
  return events.reduce((now, event) => fold(frozen(now), { ...event, desk: "d", seq: now.seq + 1 }), state);
}

const column = <Key extends "ready" | "count" | "total">(state: State, key: Key) => state.seats.map((at) => at?.[key]);

const NO_BOARD = { board: null, boards_left: 0 };
const deal: Bare<DeskEvent> = {
  ...NO_BOARD,
  type: "dealt",
  hand: "h",
  deal: 0,
  cards: ["3S", "4S"],
  open: [1, 1, 1],
  open_cards: [null, null, null],
  turn: turn(0, "bid"),
  match: null,
};
const kitty = ["5S", "6S", "RJ"];
const crown = (at: number, kind: "play" | "double" = "play"): Bare<DeskEvent> => ({
  type: "landlord",
  seat: at,
  kitty,
  wild: null,
  stake: 3,
  turn: turn(at, kind),
});
const play = (at: number, cards: string[], count: number): Bare<DeskEvent> => ({
  type: "played",
  seat: at,
  cards,
  combo: null,
  count,
  by: "player",
  turn: turn((at + 1) % 3, "play"),
});

test("a deal unreadies everyone and gives each seat 17 cards", () => {
  const state = after(waiting(), deal);
  expect(state).toMatchObject({ seq: 11, phase: "bid", hand: { id: "h", cards: ["3S", "4S"], landlord: null } });
  expect(column(state, "ready")).toEqual([false, false, false]);
  expect(column(state, "count")).toEqual([17, 17, 17]);
});

test("a redeal forgets the bids", () => {
  const passed = after(waiting(), deal, { type: "bid", seat: 0, value: 0, by: "player", turn: null });
  expect(passed.hand?.bids).toEqual([{ seat: 0, value: 0, by: "player" }]);
  expect(after(passed, deal).hand?.bids).toEqual([]);
});

test("the kitty joins only the landlord's own hand", () => {
  expect(after(waiting(), deal, crown(0)).hand?.cards).toEqual(["3S", "4S", ...kitty]);
  const peasant = after(waiting(), deal, crown(1));
  expect(peasant.hand).toMatchObject({ cards: ["3S", "4S"], kitty, landlord: 1, stake: 3 });
  expect(column(peasant, "count")).toEqual([17, 20, 17]);
});

test("doubling is still the bid phase", () => {
  const doubling = after(waiting(), deal, crown(1, "double"));
  expect(doubling.phase).toBe("bid");
  const playing = after(doubling, { type: "doubled", seat: 2, double: true, by: "bot", turn: turn(1, "play") });
  expect(playing).toMatchObject({ phase: "play", hand: { doubles: [{ seat: 2, double: true, by: "bot" }] } });
});

test("a play leaves the hand, and another seat's play leaves the very same cards", () => {
  const played = after(waiting(), deal, crown(0), play(0, ["4S"], 19));
  expect(played.hand?.cards).toEqual(["3S", ...kitty]);
  const answered = after(played, play(1, ["9S"], 16));
  expect(answered.hand?.cards).toBe(played.hand?.cards);
  expect(column(answered, "count")).toEqual([19, 16, 17]);
});

test("the end of a hand adds up the scores, and readies only the bots", () => {
  const end: Bare<DeskEvent> = {
    ...NO_BOARD,
    type: "finished",
    result: { scores: [6, -3, -3] } as Result,
    played_by: [],
    match: null,
    commitment: "next",
    waits: { ...NO_WAITS, deal: 5 },
    acting_host: 0,
  };
  const state = after(waiting(), deal, crown(0), end, deal, crown(0), end);
  expect(state).toMatchObject({ phase: "wait", hand: null, turn: null, commitment: "next", waits: { deal: 5 } });
  expect(column(state, "total")).toEqual([12, -6, -6]);
  expect(column(state, "ready")).toEqual([false, false, true]);
  expect(column(state, "count")).toEqual([0, 0, 0]);
});

test("a voided hand scores nothing", () => {
  const state = after(waiting(), deal, {
    ...NO_BOARD,
    type: "voided",
    reason: "left",
    match: null,
    commitment: "next",
    waits: NO_WAITS,
    acting_host: 0,
  });
  expect(state).toEqual(waiting({ seq: 12, commitment: "next" }));
});

test("seats and the host follow those who come and go", () => {
  const left = after(waiting({ you: 1 }), {
    type: "left",
    seat: 0,
    host: 1,
    queue: [],
    waits: NO_WAITS,
    acting_host: 0,
  });
  expect([left.seats[0], left.host]).toEqual([null, 1]);
  const { player } = seat("new");
  const filled = after(left, {
    type: "seated",
    seat: 0,
    player,
    queue: [],
    ready: false,
    total: -4,
    host: 1,
    waits: NO_WAITS,
    acting_host: 0,
  });
  expect(filled.seats[0]).toEqual({ ...seat("new"), total: -4 });
});

test("a new name reaches its seat", () => {
  const player = { id: "friend", name: "小东", bot: false };
  expect(after(waiting(), { type: "renamed", seat: 1, player }).seats[1]).toEqual({ ...seat("friend"), player });
});

test("presence brings the clock as it now stands", () => {
  const stopped = { ...turn(0, "bid"), ms_left: 1234 };
  const state = after(waiting(), deal, {
    type: "presence",
    seat: 1,
    online: false,
    stand_in: true,
    gone: false,
    turn: stopped,
    waits: NO_WAITS,
    acting_host: 0,
  });
  expect(state.seats[1]).toMatchObject({ online: false, stand_in: true, count: 17 });
  expect(state.turn).toBe(stopped);
});

test("new house rules unready the people", () => {
  const options = { ...waiting().options, doubling: true };
  const state = after(
    waiting(),
    { type: "ready", seat: 1, ready: true, waits: NO_WAITS, acting_host: 0 },
    { type: "options", options },
  );
  expect(state.options).toBe(options);
  expect(column(state, "ready")).toEqual([false, false, true]);
});

test("an event from a newer server only moves seq", () => {
  expect(after(waiting(), { type: "fireworks" } as never)).toEqual(waiting({ seq: 11 }));
});
