/** Plays called out as players call them, in the browser's own voice. */
import { kindNames, rankName } from "../cards/names";
import { language, lookUp, strings } from "../i18n";
import type { Combo } from "../rules/combos";

const spokenRanks = strings({
  J: ["jack", "勾"],
  Q: ["queen", "圈"],
  K: ["king", "K"],
  A: ["ace", "尖"],
  2: ["two", "二"],
});

const plural = (rank: string) => (rank === "6" ? "sixes" : `${rank}s`);

const t = strings({
  pair: [(rank: string) => `pair of ${plural(rank)}`, (rank: string) => `对${rank}`],
  trio: [(rank: string) => `three ${plural(rank)}`, (rank: string) => `三个${rank}`],
});

export const spokenRank = (rank: string): string => lookUp(spokenRanks, rank) ?? rankName(rank);

export function callOut({ kind, rank }: Combo): string {
  const spoken = spokenRank(rank);
  if (kind === "solo") return spoken;
  return kind === "pair" || kind === "trio" ? t[kind](spoken) : kindNames[kind];
}

// By seat. Most devices have one good voice for a language, so the seats differ in how they use it.
const PITCHES = [1, 1.45, 0.6];
const RATES = [1.15, 1.25, 1.05];

/**
 * Silent, and false, without a voice on the device: a remote voice would send the game to a third party.
 * A `patient` line waits for the one being spoken; any other cuts it off, so as never to fall behind the table.
 */
export function speak(text: string, seat = 0, patient = false): boolean {
  if (!("speechSynthesis" in window)) return false;
  const voices = speechSynthesis
    .getVoices()
    .filter((voice) => voice.localService && voice.lang.startsWith(language.value));
  const voice = voices.find((each) => each.default) ?? voices.find((each) => /CN|US/.test(each.lang)) ?? voices[0];
  if (!voice) return false;
  const words = new SpeechSynthesisUtterance(text);
  words.voice = voice;
  words.lang = voice.lang;
  words.pitch = PITCHES[seat] ?? 1;
  words.rate = RATES[seat] ?? 1;
  if (!patient || speechSynthesis.pending) speechSynthesis.cancel();
  speechSynthesis.speak(words);
  return true;
}

let woken = false;

/** Safari speaks only once a gesture has asked it to, and Chrome loads its voices on the first look. */
export function wakeVoice(): void {
  if (woken || !("speechSynthesis" in window) || navigator.userActivation?.isActive === false) return;
  woken = speak("");
}
