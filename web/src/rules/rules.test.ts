/// <reference types="node" />
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { cardsFor, RANKS, ranksOf } from "./cards";
import { beats, classify, type Combo } from "./combos";
import { legalPlays } from "./plays";
import { brokenRule } from "./reasons";
import { type Causes, workings } from "./score";
import { readings, standsFor } from "./wild";

type Tuple = [kind: Combo["kind"], rank: string, length: number];

interface Oracle {
  plays: [ranks: string, combo: Tuple][];
  selections: [ranks: string, reading: Tuple | string][];
  beats: [combo: Tuple, beaten: number[]][];
  positions: [hand: string, over: Tuple | null, plays: string[]][];
  readings: [ranks: string, wild: string, combos: Tuple[]][];
  wild_positions: [hand: string, wild: string, over: Tuple | null, plays: [string, Tuple][]][];
  scores: [hand: Causes & { stake: number; scores: number[] }, cap: number | null][];
}

const root = resolve(import.meta.dirname, "../../..");
const python = [resolve(root, ".venv/bin/python")].find(existsSync) ?? "python3";
const printed = execFileSync(python, ["-m", "tests.support.client_rules_oracle"], { cwd: root, maxBuffer: 2 ** 26 });
const server = JSON.parse(printed.toString()) as Oracle;

const combo = ([kind, rank, length]: Tuple): Combo => ({ kind, rank, length });
const text = (read: Combo | null) => read && [read.kind, read.rank, read.length].join();

describe("the client's rules equal the server's", { timeout: 120_000 }, () => {
  test("on all 27,471 plays", () => {
    const deck = RANKS.slice(0, -2).repeat(4) + "BR";
    const ours = legalPlays(deck, null).map((play) => `${play.ranks} ${text(play.combo)}`);
    expect(ours).toHaveLength(27_471);
    expect(ours.sort()).toEqual(server.plays.map(([ranks, read]) => `${ranks} ${read.join()}`).sort());
    expect(server.plays.filter(([ranks, read]) => text(classify(ranks)) !== read.join())).toEqual([]);
  });

  test("on small selections and near misses, and the rule that each one breaks", () => {
    const differing = server.selections.filter(
      ([ranks, read]) => (text(classify(ranks)) ?? brokenRule(ranks)) !== String(read),
    );
    expect(differing).toEqual([]);
    expect(new Set(server.selections.map(([, read]) => read).filter((read) => typeof read === "string")).size).toBe(10);
  });

  test("on what beats what", () => {
    const all = server.beats.map(([read]) => combo(read));
    const beaten = all.map((one) => all.flatMap((over, at) => (beats(one, over) ? [at] : [])));
    expect(beaten).toEqual(server.beats.map(([, places]) => places));
  });

  test("on a hand's legal plays", () => {
    const ours = server.positions.map(([hand, over]) =>
      legalPlays(hand, over && combo(over))
        .map((play) => play.ranks)
        .sort(),
    );
    expect(ours).toEqual(server.positions.map(([, , plays]) => plays));
  });

  test("on the readings of wild cards, and what each card stands for forms that reading", () => {
    const ours = server.readings.map(([ranks, wild]) => readings(ranks, wild).map(text).sort());
    expect(ours).toEqual(server.readings.map(([, , combos]) => combos.map(String).sort()));
    const all = server.readings.flatMap(([ranks, wild, combos]) => combos.map((read) => ({ ranks, wild, read })));
    expect(new Set(all.map(({ read }) => read[0])).size).toBe(14); // all but the plain bomb and the rocket
    const misshown = all.filter(({ ranks, wild, read }) => {
      const formed = classify(standsFor([...ranks], combo(read), wild));
      return text(formed) !== read.join().replace(/^(soft|wild)_/, "");
    });
    expect(misshown).toEqual([]);
  });

  test("on a hand's legal plays with wild cards", () => {
    for (const [hand, wild, over, plays] of server.wild_positions) {
      const ours = legalPlays(hand, over && combo(over), wild).map((play) => `${play.ranks} ${text(play.combo)}`);
      expect(ours.sort()).toEqual(plays.map(([ranks, read]) => `${ranks} ${read.join()}`).sort());
    }
  });

  test("on what each peasant wins, and the written sum comes to that", () => {
    expect(server.scores).toHaveLength(4000);
    for (const [hand, cap] of server.scores) {
      const ours = [0, 0, 0];
      const steps = workings(hand);
      for (const step of steps) {
        const start = step === steps[0] ? hand.stake : (steps[0]?.points ?? 0);
        const sum = step.factors.reduce((all, [, times]) => all * times, start);
        expect([step.points, step.capped]).toEqual([sum, step.peasants.length && cap && sum > cap ? cap : undefined]);
        for (const seat of step.peasants) ours[seat] = step.capped ?? step.points;
      }
      expect(ours).toEqual(hand.scores.map((score) => Math.max(score, 0)));
    }
  });
});

test("cards and ranks convert both ways", () => {
  expect(ranksOf(["RJ", "TH", "3S", "2C", "3D"])).toBe("33T2R");
  expect(cardsFor("33R", ["RJ", "BJ", "3S", "3H", "3D"])).toEqual(["RJ", "3S", "3H"]);
});
