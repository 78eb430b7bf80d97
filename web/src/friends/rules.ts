import type { Options } from "../protocol.gen";
import { t } from "./strings";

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
};

/** The way of bidding, then whatever differs from the usual game. */
export function describeRules(options: Options): string[] {
  const { bidding, doubling, cap, match, clock, hints, counter, on_bid_leave } = { ...DEFAULT_RULES, ...options };
  return [
    bidding === "rob" ? t.rob : t.pointsBidding,
    doubling && t.doubling,
    cap && t.capOf(cap),
    match?.hands && t.hands(match.hands),
    match?.wins && t.wins(match.wins),
    clock && t.eachTurn(clock),
    !hints && t.noHints,
    !counter && t.noCounter,
    on_bid_leave === "void" && t.voids,
  ].filter((text) => typeof text === "string");
}
