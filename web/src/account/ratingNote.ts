import { lookUp, strings } from "../i18n";
import type { HandSummary } from "../protocol.gen";

const t = strings({
  stand_in: ["No gain: the stand-in played for you", "托管代打，赢了不加分"],
  repeat: ["Counts less: you have often met", "常与这些玩家同桌，计分打折"],
  newcomer: ["Counts less: a newcomer played", "同桌有新玩家，计分打折"],
  expected: ["No gain: you were expected to win", "赢面本来就很大，不加分"],
});

/** Why a hand moved the rating less than the player would expect, if it did. */
export function ratingNote({ discount, rating_change, score }: HandSummary): string | undefined {
  if (discount) return lookUp(t, discount);
  return score > 0 && rating_change !== null && rating_change <= 0 ? t.expected : undefined;
}
