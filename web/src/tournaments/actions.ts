import { signal } from "@preact/signals";
import { insist } from "../account/insist";
import { go, route } from "../app/route";
import { notify } from "../app/toasts";
import { lookUp } from "../i18n";
import { refusalText } from "../i18n/refusals";
import { nameSaved } from "../lobby/NameField";
import { api, desk, ready, send, whileMoving, type Ack, type Refusal } from "../net";
import { pathOf } from "./paths";
import { refusals } from "./strings";

export const whyNot = (refusal: Refusal): string => lookUp(refusals, refusal.rule) ?? refusalText(refusal);

export async function reported<T>(answer: Promise<Ack<T>>): Promise<Ack<T>> {
  const ack = await answer;
  if (!ack.ok) notify(whyNot(ack.error));
  return ack;
}

/** Lets the server recognise a request that is sent again. */
export const requestKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Calls one of a tournament's routes that is safe to repeat. */
export function act<T = object>(
  method: "POST" | "PUT" | "DELETE",
  id: string,
  path: string,
  body?: object,
): Promise<Ack<{ data: T }>> {
  return reported(insist(() => api<T>(method, `tournaments/${id}/${path}`, body)));
}

/** The tournament that the player could not sit down in, because they have a seat elsewhere. */
export const blocked = signal<string | null>(null);

/** Takes the player to their next solo board and has it dealt, or back to their desk of a live round. */
export async function play(tournament: string): Promise<void> {
  await nameSaved();
  await whileMoving(async () => {
    const seated = await insist(() => send("tournament:play", { tournament }));
    blocked.value = !seated.ok && seated.error.code === "already_seated" ? tournament : null;
    if (!seated.ok) {
      if (!blocked.value) notify(whyNot(seated.error));
      if (!route.value.length) go(pathOf(tournament), true);
      return;
    }
    go("/");
    const state = desk.value;
    // A hand is opened with Ready, so that choice is left to the player.
    if (state?.board?.format === "solo" && !state.hand && !state.options.open_hands) await reported(ready());
  });
}
