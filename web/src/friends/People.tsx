import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { shownName } from "../account/seatNames";
import { useAction } from "../app/useAction";
import { link, send, type Ack } from "../net";
import type { Player } from "../protocol.gen";
import { Avatar } from "../theme";
import { asked, challenge } from "./challenges";
import { t } from "./strings";

interface Person {
  player: Player;
  recent: boolean;
}

const REFRESH_MS = 5000;
const SHOWN = 8;

/** Who could be challenged. Asked for again every few seconds, and at once when `cue` changes. */
export function usePeople(cue?: unknown): Person[] {
  const people = useSignal<Person[]>([]);
  const online = link.value === "online";
  useEffect(() => {
    if (!online) return;
    const refresh = async () => {
      const ack = await send<{ people: Person[] }>("lobby:people");
      if (ack.ok) people.value = ack.people.slice(0, SHOWN);
    };
    void refresh();
    const timer = setInterval(() => document.hidden || void refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [online, cue]);
  return online ? people.value : [];
}

/** `first` finds the challenger a desk, where they have none yet. */
export function People({ people, first }: { people: Person[]; first?: () => Promise<Ack> }) {
  const [, run] = useAction();
  const ask = async (player: Player) => {
    if (!first || (await first()).ok) await challenge(player);
  };
  return (
    <ul class="people">
      {people.map(({ player, recent }) => {
        const waiting = asked.value.some((sent) => sent.to.id === player.id);
        return (
          <li key={player.id}>
            <Avatar player={player} />
            <span class="grow">
              <bdi class="clip" id={`person-${player.id}`}>
                {shownName(player)}
              </bdi>
              {recent && <small>{t.recent}</small>}
            </span>
            <button
              class={first ? "glass small" : "small"}
              disabled={waiting}
              aria-describedby={`person-${player.id}`}
              onClick={() => run(() => ask(player))}
            >
              {waiting ? t.asked : t.challenge}
            </button>
          </li>
        );
      })}
    </ul>
  );
}
