import type { Options } from "../protocol.gen";
import presets from "./presets.json";
import { modeNames, t } from "./strings";

export const DEFAULT_RULES: Options = {
  bidding: "points",
  doubling: false,
  cap: null,
  wild: false,
  no_shuffle: false,
  open_hands: false,
  super_double: false,
  on_bid_leave: "stand_in",
  match: null,
  hints: true,
  counter: true,
  clock: null,
  rotation: null,
};

export type Preset = keyof typeof presets;
export const PRESETS = presets as Record<Preset, Partial<Options>>;
export const MODES = ["wild", "no_shuffle", "open_hands", "super_double"] as const;

/** The preset that has just these modes, and whose other rules all hold. */
export function presetOf(options: Partial<Options>): Preset | undefined {
  return (Object.keys(PRESETS) as Preset[]).find(
    (name) =>
      MODES.every((mode) => !options[mode] === !PRESETS[name][mode]) &&
      Object.entries(PRESETS[name]).every(([key, value]) => options[key as keyof Options] === value),
  );
}

/** The preset's name, or else those of the modes that are on. */
export function modeOf(options: Partial<Options>): string {
  const preset = presetOf(options);
  return (preset ? [preset] : MODES.filter((mode) => options[mode])).map((name) => modeNames[name]).join(" · ");
}

/** The preset or the modes, the way of bidding, then whatever else differs from the usual game. */
export function describeRules(options: Partial<Options>): string[] {
  const rules = { ...DEFAULT_RULES, ...options };
  const { bidding, doubling, super_double, cap, match, clock, hints, counter, on_bid_leave, rotation } = rules;
  const names = new Set([presetOf(rules), ...MODES.filter((mode) => rules[mode])]);
  return [
    ...[...names].map((name) => name && modeNames[name]),
    bidding === "rob" ? t.rob : t.pointsBidding,
    doubling && !super_double && t.doubling,
    cap && t.capOf(cap),
    match?.hands && t.hands(match.hands),
    match?.wins && t.wins(match.wins),
    rotation && t[rotation],
    clock && t.eachTurn(clock),
    !hints && t.noHints,
    !counter && t.noCounter,
    on_bid_leave === "void" && t.voids,
  ].filter((text) => typeof text === "string");
}
