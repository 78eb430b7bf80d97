import { insist } from "../account/insist";
import { go } from "../app/route";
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

/** Calls one of a tournament's routes that is safe to repeat. */
export function act(method: "POST" | "PUT" | "DELETE", id: string, path: string, body?: object): Promise<Ack> {
  return reported(insist(() => api(method, `tournaments/${id}/${path}`, body)));
}

/** Takes the player to their next solo board and has it dealt, or back to their desk of a live round. */
export async function play(tournament: string): Promise<void> {
  await nameSaved();
  await whileMoving(async () => {
    const seated = await reported(insist(() => send("tournament:play", { tournament })));
    if (!seated.ok) return void (location.hash.startsWith("#/daily") || go(pathOf(tournament), true));
    go("/");
    const state = desk.value;
    // A hand is opened with Ready, so that choice is left to the player.
    if (state?.board?.format === "solo" && !state.hand && !state.options.open_hands) await reported(ready());
  });
}
