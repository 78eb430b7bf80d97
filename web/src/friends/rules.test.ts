import { expect, test } from "vitest";
import { withPreset } from "./Presets";
import { DEFAULT_RULES, describeRules, modeOf, presetOf, PRESETS, type Preset } from "./rules";

const NAMES = Object.keys(PRESETS) as Preset[];

test.each(NAMES)("any preset replaces %s whole, and the match stays", (first) => {
  const start = { ...DEFAULT_RULES, match: { hands: 6 } };
  const chosen = withPreset(start, first);
  const stored = { ...chosen, doubling: chosen.super_double }; // as the server gives it back
  for (const next of NAMES) {
    expect(withPreset(stored, next)).toEqual({ ...start, ...PRESETS[next] });
    expect(presetOf(withPreset(stored, next))).toBe(next);
  }
});

test("a way of bidding that was chosen by itself outlasts a change of preset", () => {
  expect(withPreset({ ...DEFAULT_RULES, bidding: "rob" }, "wild")).toMatchObject({ bidding: "rob", wild: true });
});

test("rules that no preset covers are named one by one", () => {
  expect(modeOf({})).toBe("Classic");
  expect(modeOf({ wild: true, no_shuffle: true })).toBe("Wild · No shuffle");
  expect(modeOf({ ...PRESETS.high_stakes, cap: 32 })).toBe("Open hands · Super double");
  expect(describeRules({ wild: true, doubling: true })).toEqual(["Wild", "Points bidding", "Doubling"]);
  expect(describeRules({ ...PRESETS.high_stakes, doubling: true }).join()).toBe(
    "High stakes,Open hands,Super double,Call and rob,Cap 512",
  );
});
