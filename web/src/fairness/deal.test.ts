import { expect, test } from "vitest";
import vectors from "../../../tests/fixtures/deals.json";
import modeVectors from "../../../tests/fixtures/mode_deals.json";
import { commitmentOf, deal } from "./deal";

test("the browser deals as the server does", () => {
  expect(vectors.length).toBeGreaterThan(5);
  for (const { seed, entropy, deal: number, commitment, hands, kitty, first } of vectors) {
    expect(commitmentOf(seed)).toBe(commitment);
    expect(deal(seed, entropy, number)).toEqual({ hands, kitty, first, wild: null });
  }
});

test("so it does with no shuffle and a wild rank", () => {
  expect(modeVectors.length).toBeGreaterThan(2);
  for (const { seed, entropy, deal: number, hands, kitty, first, wild } of modeVectors) {
    expect(deal(seed, entropy, number, { wild: true, no_shuffle: true })).toEqual({ hands, kitty, first, wild });
    expect(deal(seed, entropy, number, { wild: true })).toEqual({ ...deal(seed, entropy, number), wild });
  }
});

test("text that is no seed has no commitment", () => {
  expect(["", "abc", "AB".repeat(32), "zz".repeat(32)].map(commitmentOf)).toEqual([null, null, null, null]);
});
