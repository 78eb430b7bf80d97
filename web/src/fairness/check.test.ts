import { describe, expect, test } from "vitest";
import { fold } from "../net/fold";
import type { DeskEvent, Result, State } from "../protocol.gen";
import { check } from "./check";
import { commitmentOf, deal, type DealModes } from "./deal";
import { Notebook } from "./notebook";

const SEED = "1".repeat(64);
const OTHER_SEED = "2".repeat(64);

/** A server that does as it is told, and the browser of the player in seat 0. */
class Scene {
  seed = SEED;
  entropy = ["", "", "ab"];
  number = 0;
  connected = true;
  /** How the server deals, whatever the desk's options say. */
  modes: Partial<DealModes> = {};
  /** A wild rank to turn up in place of the true one. */
  turnedUp?: string;
  private readonly stored = new Map<string, string>();
  private state = {
    desk: "d",
    you: 0,
    phase: "wait",
    options: {},
    commitment: commitmentOf(SEED),
    seats: [0, 1, 2].map((seat) => ({ player: { id: `p${seat}`, bot: seat === 1 }, ready: false })),
    hand: null,
    result: null,
  } as State;

  /** A new one each time, as after a refresh. */
  get notebook() {
    return new Notebook({
      get: (key) => JSON.parse(this.stored.get(key) ?? "null"),
      set: (key, value) => this.stored.set(key, JSON.stringify(value)),
    });
  }

  get dealt() {
    return deal(this.seed, this.entropy, this.number, this.modes);
  }

  event(fields: object) {
    const [event, before] = [{ turn: null, ...fields } as DeskEvent, this.state];
    this.state = fold(before, event);
    if (this.connected) this.notebook.sawEvent(event, before, this.state);
    return this;
  }

  sync(changes: Partial<State> = {}) {
    this.connected = true;
    this.state = { ...this.state, ...changes };
    this.notebook.sawState(this.state);
    return this;
  }

  set(changes: Partial<Scene>) {
    return Object.assign(this, changes);
  }

  ready() {
    this.entropy[0] = this.notebook.entropyFor(this.state);
    return this.event({ type: "ready", seat: 0, ready: true });
  }

  deal(cards = this.dealt.hands[0], open_cards: unknown[] = [null, null, null]) {
    return this.event({ type: "dealt", hand: "h", deal: this.number, cards, open: [1, 1, 1], open_cards });
  }

  passOut() {
    for (const seat of [0, 1, 2]) this.event({ type: "bid", seat, value: 0 });
    return this.set({ number: this.number + 1 }).deal();
  }

  /** Seat 1 takes the kitty and plays everything. */
  finish(played = [...(this.dealt.hands[1] ?? []), ...this.dealt.kitty]) {
    const { seed, entropy, number, dealt } = this;
    const fairness = { seed, entropy, deal: number, commitment: commitmentOf(seed) };
    const remaining = dealt.hands.map((cards, seat) => (seat === 1 ? [] : cards));
    const { kitty, wild } = dealt;
    const result = { hand: "h", landlord: 1, scores: [-1, 2, -1], remaining, last: kitty, fairness, wild } as Result;
    this.event({ type: "landlord", seat: 1, kitty, wild: this.turnedUp ?? wild }).event({
      type: "played",
      seat: 1,
      cards: played,
    });
    this.event({ type: "finished", result, commitment: "next" }).sync();
    return check(result, this.notebook.noteFor("p0", result));
  }
}

const scene = () => new Scene().sync();
const BOTH = { wild: true, no_shuffle: true };
const withModes = (modes: Partial<DealModes>) =>
  new Scene()
    .set({ modes })
    .sync({ options: BOTH } as State)
    .ready();

describe("an honest server", () => {
  test.each<[string, () => Scene]>([
    ["a plain hand", () => scene().ready().deal()],
    ["wild cards and no shuffle, through a redeal", () => withModes(BOTH).deal().passOut()],
    ["a whole hand of those while away", () => withModes(BOTH).set({ connected: false }).deal()],
    ["a refresh before and after the deal", () => scene().ready().sync().deal().sync()],
    ["two redeals", () => scene().ready().deal().passOut().passOut()],
    ["a redeal after a refresh", () => scene().ready().deal().passOut().sync().passOut()],
    ["a redeal while away", () => scene().ready().deal().set({ connected: false }).passOut()],
    ["a whole hand while away", () => scene().ready().set({ connected: false }).deal()],
  ])("passes with %s", (_, play) => {
    expect(play().finish()).toEqual({ seed: "pass", entropy: "pass", cards: "pass", verdict: "pass" });
  });

  const unready = { type: "ready", seat: 0, ready: false };
  const elsewhere = { entropy: ["ff", "", ""] };
  test.each<[string, () => Scene]>([
    ["a match deals without a Ready", () => scene().deal()],
    ["the seat was unreadied first", () => scene().ready().event(unready).set(elsewhere).deal()],
    [
      "another device readied anew",
      () =>
        scene()
          .ready()
          .event(unready)
          .event({ ...unready, ready: true })
          .set(elsewhere)
          .deal(),
    ],
  ])("is not accused when %s", (_, play) => {
    expect(play().finish()).toEqual({ seed: "pass", entropy: "unknown", cards: "pass", verdict: "unknown" });
  });
});

describe("a cheating server", () => {
  const swapped = { commitment: commitmentOf(OTHER_SEED) ?? "" };
  test.each<[string, () => Scene, string]>([
    ["picks another seed once it has the entropy", () => scene().ready().set({ seed: OTHER_SEED }).deal(), "seed"],
    ["slips in that seed's commitment", () => scene().ready().set({ seed: OTHER_SEED }).sync(swapped).deal(), "seed"],
    [
      "replaces the player's entropy",
      () =>
        scene()
          .ready()
          .set({ entropy: ["00", "", ""] })
          .deal(),
      "entropy",
    ],
    [
      "gives a bot entropy",
      () => {
        const table = scene().ready();
        table.entropy[1] = "cd";
        return table.deal();
      },
      "entropy",
    ],
    ["deals other cards", () => scene().ready().deal(["3S", "3H", "3D", "3C", "4S", "4H", "4D", "4C", "5S"]), "cards"],
    ["turns up another wild rank", () => withModes(BOTH).set({ turnedUp: "B" }).deal(), "cards"],
    ["leaves out the wild rank", () => withModes({ no_shuffle: true }).deal(), "cards"],
    ["shuffles where it should not", () => withModes({ wild: true }).deal(), "cards"],
    [
      "does not shuffle where it should",
      () =>
        scene()
          .set({ modes: { no_shuffle: true } })
          .ready()
          .deal(),
      "cards",
    ],
    ["skips to a deal that it likes", () => scene().ready().set({ number: 2 }).deal(), "cards"],
    ["redeals before all have passed", () => scene().ready().deal().set({ number: 1 }).deal(), "cards"],
  ])("is caught when it %s", (_, play, failed) => {
    expect(play().finish()).toMatchObject({ [failed]: "fail", verdict: "fail" });
  });

  test("is caught when an open hand shows cards that it was not dealt", () => {
    const verdicts = [2, 0].map((seat) => {
      const table = scene().ready();
      return table.deal(undefined, [null, null, table.dealt.hands[seat]]).finish().verdict;
    });
    expect(verdicts).toEqual(["pass", "fail"]);
  });

  test("is caught when another seat plays a card that it was not dealt", () => {
    const table = scene().ready().deal();
    expect(table.finish(table.dealt.hands[2])).toMatchObject({ cards: "fail", verdict: "fail" });
  });
});

describe("a board", () => {
  const AT_BOARD = { board: { number: 2 } } as State;
  const promised = commitmentOf(SEED) ?? "";

  /** All three pass. The browser readies as it does anywhere, and the server takes no entropy from it. */
  function passedOut(table: Scene, { entropy = ["", "", ""], shown = promised } = {}) {
    table.ready().set({ entropy }).deal();
    const fairness = { seed: table.seed, entropy, deal: 0, commitment: commitmentOf(table.seed) };
    const passed = { landlord: null, wild: null, last: [], remaining: table.dealt.hands };
    const result = { hand: "h", board: 2, fairness, ...passed } as unknown as Result;
    return check(result, table.notebook.noteFor("p0", result), undefined, shown);
  }

  test("passes with no entropy, and with no wild rank if nobody bid", () => {
    expect(
      passedOut(
        withModes(BOTH)
          .set({ modes: BOTH })
          .sync({ ...AT_BOARD, desk: "b" }),
      ).verdict,
    ).toBe("pass");
  });

  test("fails if its seed is not the one that the tournament first promised", () => {
    const swapped = new Scene()
      .set({ seed: OTHER_SEED })
      .sync({ ...AT_BOARD, commitment: commitmentOf(OTHER_SEED) ?? "" });
    expect(passedOut(swapped)).toMatchObject({ seed: "fail", cards: "pass" });
  });

  test("fails if anything was added to its seed", () => {
    expect(passedOut(new Scene().sync(AT_BOARD), { entropy: ["", "ab", ""] }).entropy).toBe("fail");
  });

  test("is no excuse for leaving entropy out at an ordinary desk", () => {
    expect(passedOut(scene()).entropy).toBe("fail");
  });
});

test("entropy is made once for each commitment", () => {
  const first = scene().ready();
  const given = first.entropy[0];
  expect(given).toMatch(/^[0-9a-f]{32}$/);
  expect(first.ready().entropy[0]).toBe(given);
  expect(first.sync({ commitment: "another" }).ready().entropy[0]).not.toBe(given);
});
