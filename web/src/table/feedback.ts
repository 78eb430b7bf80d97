/** Turns the desk's events into sounds, speech, flourishes and lines for a screen reader. */
import { computed, effect, signal, untracked } from "@preact/signals";
import { signed } from "../account/format";
import { notify } from "../app/toasts";
import { byRank, kindNames, rankName, spellCards } from "../cards";
import { phrases } from "../friends/phrases";
import { muted } from "../friends/talk";
import { lookUp } from "../i18n";
import { link, type Messages, msLeft, onEvent, onMessage } from "../net";
import type { DeskEvent, PlayedEvent, State } from "../protocol.gen";
import { siteName } from "../site/host";
import { MOTIFS } from "../sound/motifs";
import { playMotif, playSound, type Sound, wakeSound } from "../sound/synth";
import { callOut, speak, spokenRank, wakeVoice } from "../sound/voice";
import { HURRY_SECONDS } from "./Clock";
import { celebrate } from "./Effects";
import { localDesk } from "./local";
import { myTurn, onAutoplay } from "./mine";
import { soundOn, voiceOn } from "./preferences";
import { springWords, winnerWords } from "./Result";
import { FEW_CARDS } from "./Seat";
import { selected } from "./selection";
import { causeNames, t } from "./strings";
import { actionWords, seatName } from "./words";

const LINES_KEPT = 6;

export const announcements = signal<{ id: number; text: string }[]>([]);
let lines = 0;

function announce(text: string): void {
  announcements.value = [...announcements.peek(), { id: lines++, text }].slice(-LINES_KEPT);
}

export const sound = (name: Sound) => soundOn.peek() && playSound(name);

/** Where the words are not spoken, the motif stands for them. */
function say(text: string, seat = 0, motif?: keyof typeof MOTIFS): void {
  if (voiceOn.peek() && speak(text, seat, motif === "phrase")) return;
  if (motif && soundOn.peek()) playMotif(MOTIFS[motif], seat);
}

function sayPhrase({ player, seat, phrase }: Messages["desk:phrase"]): void {
  const words = lookUp(phrases, phrase);
  if (words && !localDesk.peek() && !muted.peek().includes(player.id)) say(words, seat ?? 0, "phrase");
}

export function react(event: DeskEvent, before: State, state: State): void {
  const { hand, options, you } = state;
  const name = "seat" in event ? seatName(state, event.seat) : "";
  switch (event.type) {
    case "dealt":
      sound("deal");
      if (event.deal) notify(t.redealt);
      announce(`${t.dealt}. ${spellCards(byRank(event.cards))}`);
      return event.open.forEach((factor, seat) => factor > 1 && announce(t.showsHand(seatName(state, seat))));
    case "shown":
      sound("gong");
      say(causeNames.open, event.seat);
      return announce(t.showsHand(name));
    case "bid":
    case "doubled":
    case "played": {
      const action = hand?.[({ bid: "bids", doubled: "doubles", played: "moves" } as const)[event.type]].slice(-1)[0];
      if (!hand || !action) return;
      const words = actionWords(action, hand, options);
      const [player, standIn] = event.seat === you ? [t.you, t.standInForYou] : [name, t.standInFor(name)];
      announce(`${event.by === "stand_in" ? standIn : player}: ${words}`);
      if (event.type === "played" && event.combo) return reactToPlay(event, name);
      sound("knock");
      return say(words, event.seat, event.type === "played" ? "pass" : undefined);
    }
    case "landlord":
      sound("gong");
      announce(`${t.isLandlord(name)}. ${t.kitty}: ${spellCards(event.kitty)}`);
      if (!event.wild) return;
      say(t.wildIs(spokenRank(event.wild)));
      return announce(t.wildIs(rankName(event.wild)));
    case "presence": {
      const was = before.seats[event.seat];
      if (was?.online && !event.online) announce(`${name}: ${event.gone ? t.gone : t.offline}`);
      if (!was?.stand_in && event.stand_in) announce(`${name}: ${t.standIn}`);
      return;
    }
    case "finished": {
      const score = you === null ? 0 : (event.result.scores[you] ?? 0);
      if (event.result.winner) sound(score < 0 ? "lose" : "win");
      if (event.result.spring) celebrate("spring", springWords(event.result));
      return announce(winnerWords(event.result) + (score ? `. ${t.you}: ${signed(score)}` : ""));
    }
    case "voided":
      return notify(t.voided);
  }
}

function reactToPlay({ combo, count, seat }: PlayedEvent, name: string): void {
  if (!combo) return;
  const { kind } = combo;
  const show = kind === "rocket" ? kind : kind.endsWith("bomb") ? "bomb" : kind.startsWith("plane") ? "plane" : null;
  const few = count > 0 && count <= FEW_CARDS;
  sound(show ?? "card");
  if (show) celebrate(show, kindNames[show === "plane" ? show : kind]);
  if (few) {
    sound("alarm");
    announce(`${name}: ${t.cardsLeft(count)}`);
  }
  say(callOut(combo) + (few ? `, ${t.cardsLeft(count)}` : ""), seat, kind);
}

/** The id of a turn that waits for this player, while the page is in touch with the server. */
const awaited = computed(() => (link.value === "online" && !onAutoplay.value ? myTurn.value?.id : undefined));

const liftedCount = computed(() => selected.value.length);

function callPlayer(): (() => void) | undefined {
  if (awaited.value === undefined) return;
  untracked(() => {
    sound("turn");
    announce(t.yourTurn);
  });
  const ticker = setInterval(() => {
    const left = myTurn.value ? msLeft(myTurn.value) : 0;
    if (left > 0 && left <= HURRY_SECONDS * 1000) sound("tick");
  }, 1000);
  return () => clearInterval(ticker);
}

function nameTheTab(): () => void {
  document.title = awaited.value === undefined ? siteName() : `● ${t.yourTurn} · ${siteName()}`;
  return () => (document.title = siteName());
}

function rustle(): void {
  if (liftedCount.value) sound("lift");
}

function wake(): void {
  if (soundOn.value) wakeSound();
  if (voiceOn.value) wakeVoice();
}

const GESTURES = ["click", "touchend", "keyup"];

/** Starts reacting, and returns the way to stop. */
export function giveFeedback(): () => void {
  const stopHearing = onEvent((...heard) => localDesk.value || react(...heard));
  const stopPhrases = onMessage("desk:phrase", sayPhrase);
  const stops = [stopHearing, stopPhrases, effect(wake), effect(callPlayer), effect(nameTheTab), effect(rustle)];
  for (const gesture of GESTURES) addEventListener(gesture, wake);
  return () => {
    for (const stop of stops) stop();
    for (const gesture of GESTURES) removeEventListener(gesture, wake);
    announcements.value = [];
  };
}
