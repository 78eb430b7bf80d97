import { batch, computed, effect, signal } from "@preact/signals";
import { shownName } from "../account/seatNames";
import { client, desk, me, onMessage, preference, tabShelf } from "../net";
import type { Player } from "../protocol.gen";
import { seatNames } from "./names";
import { phraseText } from "./phrases";

export interface Line {
  id: number;
  player: Player;
  /** Null for a watcher. */
  seat: number | null;
  name: string;
  text?: string;
  phrase?: string;
}

/** What a tab keeps of its desk's chat across a reload. The server stores none of it. */
interface Kept {
  desk: string;
  lines: Line[];
  draft: string;
  unread: number;
}

const KEPT_LINES = 100;
const KEPT_MUTES = 200;
const BUBBLE_MS = 5000;

export const heard = signal<Line[]>([]);
const fresh = signal<Line[]>([]);

export const muted = preference<string[]>("muted", []);
export const chatOpen = signal(false);
export const unread = signal(0);
export const draft = signal("");

const audible = (line: Line) => !muted.value.includes(line.player.id);
const stillSeated = (line: Line) => line.seat === null || desk.value?.seats[line.seat]?.player.id === line.player.id;

/** This desk's talk, and the part of it that still shows as bubbles, less those whom the reader muted. */
export const lines = computed(() => heard.value.filter(audible));
export const bubbles = computed(() => fresh.value.filter(audible).filter(stillSeated));

export function wording(line: Line): string {
  return line.text ?? phraseText(line.phrase ?? "");
}

export function setMuted(id: string, on: boolean): void {
  muted.value = [...muted.value.filter((other) => other !== id), ...(on ? [id] : [])].slice(-KEPT_MUTES);
}

function hear(message: Omit<Line, "id" | "name"> & { desk: string }): void {
  if (message.desk !== desk.value?.desk) return;
  const id = (heard.value[heard.value.length - 1]?.id ?? 0) + 1;
  const line = { ...message, id, name: seatNames(desk.value)[message.seat ?? -1] || shownName(message.player) };
  heard.value = [...heard.value, line].slice(-KEPT_LINES);
  fresh.value = [...fresh.value.filter((old) => old.seat !== line.seat), line];
  setTimeout(() => (fresh.value = fresh.value.filter((old) => old !== line)), BUBBLE_MS);
  if (line.text && audible(line) && !chatOpen.value && line.player.id !== me.value?.id) unread.value++;
}

onMessage("desk:chat", hear);
onMessage("desk:phrase", hear);

const talkingAt = signal<string | undefined>(undefined);

computed(() => desk.value?.desk).subscribe((at) => {
  if (talkingAt.value) tabShelf.set("chat", null);
  const stored = tabShelf.get<Kept>("chat");
  const kept = stored?.desk === at ? stored : null;
  batch(() => {
    talkingAt.value = at;
    heard.value = kept?.lines ?? [];
    draft.value = kept?.draft ?? "";
    unread.value = kept?.unread ?? 0;
    fresh.value = [];
    chatOpen.value = false;
  });
});
onMessage("hello", (hello) => {
  if (!hello.desk && !client.watched) tabShelf.set("chat", null);
});
effect(() => {
  const at = talkingAt.value;
  if (at)
    tabShelf.set("chat", { desk: at, lines: heard.value, draft: draft.value, unread: unread.value } satisfies Kept);
});
