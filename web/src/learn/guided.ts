import { signal } from "@preact/signals";
import { playWithBots } from "../lobby/actions";
import { onEvent, tabShelf } from "../net";
import type { Lesson } from "./tips";

const UNHURRIED_SECONDS = 600;

/** The desk whose hand is being explained. A reload keeps it. */
export const guidedDesk = signal(tabShelf.get<string>("guided"));
export const lessonsRead = signal(tabShelf.get<Lesson[]>("lessons") ?? []);

guidedDesk.subscribe((id) => tabShelf.set("guided", id));
lessonsRead.subscribe((read) => tabShelf.set("lessons", read));
onEvent((event) => {
  if (event.type === "finished") guidedDesk.value = null;
});

export async function startGuidedHand(): Promise<void> {
  lessonsRead.value = [];
  const made = await playWithBots("easy", { clock: UNHURRIED_SECONDS });
  if (made.ok) guidedDesk.value = made.desk;
}
