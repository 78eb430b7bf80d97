import { comboName } from "../cards/names";
import type { Hand, State, Turn } from "../protocol.gen";
import { isBomb } from "../rules/combos";
import { legalPlays } from "../rules/plays";
import { tips } from "./tipText";

const POWER: Record<string, number> = { R: 4, B: 3, 2: 2, A: 1 };
const WORTH_A_BID = 8;
const NEARLY_OUT = 2;

export type Lesson = "goal" | "peasant" | "order";

/** What a newcomer should have read by this point of the hand, in order. */
export function lessonsFor({ hand, you }: State): Lesson[] {
  const lessons: Lesson[] = ["goal"];
  if (hand?.landlord != null && hand.landlord !== you) lessons.push("peasant");
  if (hand?.moves.some((move) => move.seat === you)) lessons.push("order");
  return lessons;
}

/** The one thing that a newcomer most needs to know in this position. It never advises against the Hint button. */
export function tipFor({ hand, turn, you, seats }: State, hintPasses: boolean | null): string | null {
  if (!hand || you === null) return null;
  const mine = turn?.seat === you;
  if (hand.landlord === null) {
    const power = hand.cards.reduce((sum, card) => sum + (POWER[card.charAt(0)] ?? 0), 0);
    return !mine ? tips.goal : power >= WORTH_A_BID ? tips.bidHigh : tips.bidLow;
  }
  const opposes = (seat: number) => (seat === hand.landlord) !== (you === hand.landlord);
  if (mine && turn.kind === "play") {
    const danger = seats.some((seat, at) => seat && opposes(at) && seat.count <= NEARLY_OUT);
    return playTip(hand, turn, opposes, danger, hintPasses);
  }
  return you !== hand.landlord && hand.moves.length < 6 ? tips.peasant : tips.order;
}

function playTip(
  hand: Hand,
  { beat }: Turn,
  opposes: (seat: number) => boolean,
  danger: boolean,
  hintPasses: boolean | null,
): string {
  const plays = legalPlays(hand.cards, beat ?? null, hand.wild);
  const last = hand.moves.filter((move) => move.cards.length > 0).pop();
  if (plays.some((play) => play.ranks.length === hand.cards.length)) return tips.goOut;
  if (!beat || !last) return hand.moves.length === 0 ? tips.landlordLeads : tips.lead;
  if (plays.length === 0) return tips.cannot;
  if (!opposes(last.seat) && hintPasses !== null) return hintPasses ? tips.partner : tips.overPartner;
  if (danger && hintPasses === false) return tips.danger;
  return plays.every((play) => isBomb(play.combo)) ? tips.onlyBomb : tips.follow(comboName(beat));
}
