import { computed, effect, signal } from "@preact/signals";
import { go } from "../app/route";
import { notify, report } from "../app/toasts";
import { refusalText } from "../i18n/refusals";
import { nameSaved } from "../lobby/NameField";
import { desk, link, me, onMessage, send } from "../net";
import type { Offer } from "../net/messages";
import type { Player } from "../protocol.gen";
import { t } from "./strings";

interface Sent {
  challenge: string;
  to: Player;
  ms_left: number;
}

const RECHECK_MS = 1500;

/** Challenges to this player and from them, until each is answered or lapses. */
export const offers = signal<(Offer & { until: number })[]>([]);
export const asked = signal<Sent[]>([]);

const answered = new Set<string>();
let lastLapse = 0;
let recheck: ReturnType<typeof setTimeout> | undefined;

onMessage("challenge:offer", (offer) => showOffers([...offers.value, timed(offer)]));
onMessage("challenge:ended", ({ challenge, outcome }) => {
  withdraw(challenge);
  settle(challenge, outcome === "declined" ? t.declined : null);
});

/** Only someone without a seat has offers, and only a desk with a free seat waits for an answer. */
const concerned = computed(() => {
  const state = desk.value;
  if (!me.value || (state?.you != null && (state.quick || !state.seats.includes(null)))) return null;
  return `${me.value.id} ${state?.you == null ? "" : state.desk}`;
});

concerned.subscribe(() => (offers.value = asked.value = []));
effect(() => {
  if (concerned.value && link.value === "online") void refresh();
});

/** Asks what still stands: after a reload, and while an offer could lose its sender or its seat. */
async function refresh(): Promise<void> {
  const about = concerned.peek();
  const ack = await send<{ offers: Offer[]; sent: Sent[] }>("challenge:list");
  if (about !== concerned.peek()) return;
  showOffers(ack.ok ? ack.offers.map(timed) : offers.value);
  if (ack.ok) ack.sent.forEach(awaitAnswer);
}

function timed(offer: Offer): Offer & { until: number } {
  return { ...offer, until: performance.now() + offer.ms_left };
}

function showOffers(all: typeof offers.value): void {
  offers.value = all.filter(({ challenge, until }) => until > performance.now() && !answered.has(challenge));
  // An offer that has vanished comes back if its sender was only reloading.
  lastLapse = Math.max(lastLapse, ...all.map(({ until }) => until));
  const left = lastLapse - performance.now();
  clearTimeout(recheck);
  if (left > 0) recheck = setTimeout(() => void refresh(), Math.min(left, RECHECK_MS));
}

function awaitAnswer(sent: Sent): void {
  if (answered.has(sent.challenge) || asked.value.some(({ challenge }) => challenge === sent.challenge)) return;
  asked.value = [...asked.value, sent];
  setTimeout(() => settle(sent.challenge, t.lapsed), sent.ms_left);
}

export async function challenge(to: Player): Promise<void> {
  const sent = await report(send<Omit<Sent, "to">>("challenge:send", { player: to.id }));
  if (sent.ok) awaitAnswer({ ...sent, to });
}

export async function answer(challenge: string, accept: boolean): Promise<void> {
  withdraw(challenge);
  await nameSaved();
  const ack = await send("challenge:answer", { challenge, accept });
  if (ack.ok) return accept ? go("/") : undefined;
  answered.delete(challenge); // if the answer was lost on its way, the offer shows again
  if (accept) notify(ack.error.code === "not_found" ? t.offerGone : refusalText(ack.error));
}

function withdraw(challenge: string): void {
  answered.add(challenge);
  offers.value = offers.value.filter((offer) => offer.challenge !== challenge);
}

function settle(challenge: string, news: ((name: string) => string) | null): void {
  const open = asked.value.find((sent) => sent.challenge === challenge);
  if (open && news) notify(news(open.to.name));
  asked.value = asked.value.filter((sent) => sent !== open);
}
