import { report } from "../app/toasts";
import { preference, ready, send, whileMoving, type Ack } from "../net";
import type { Level, Options } from "../protocol.gen";
import { nameSaved } from "./NameField";

export const botLevel = preference<Level>("botLevel", "club");
export const botRules = preference<Partial<Options>>("botRules", {});
export const deskRules = preference<Partial<Options>>("deskRules", {});

/** Sends an intent that takes a seat, under the name that was just typed. */
export async function sit(intent: string, payload: object = {}): Promise<Ack<{ desk: string }>> {
  await nameSaved();
  return report(send<{ desk: string }>(intent, payload));
}

export async function playWithBots(level: Level, options: Partial<Options>): Promise<Ack<{ desk: string }>> {
  await nameSaved();
  return whileMoving(async () => {
    const made = await sit("desk:create", { private: true, options });
    if (!made.ok) return made;
    const bots = [send("desk:add_bot", { level }), send("desk:add_bot", { level })];
    // A hand is opened with Ready, so that choice is left to the player.
    await Promise.all([...bots, ...(options.open_hands ? [] : [ready()])].map(report));
    return made;
  });
}
