import "./queue.css";
import { signed } from "../account/format";
import { shownName } from "../account/seatNames";
import { notify, report } from "../app/toasts";
import { useAction } from "../app/useAction";
import { isolated, strings } from "../i18n";
import { refusalText } from "../i18n/refusals";
import { client, me, onEvent, send, whileMoving } from "../net";
import type { Player, State } from "../protocol.gen";
import { sound } from "../table/feedback";
import { Avatar } from "../theme";
import { mayArrange } from "./DeskInfo";
import { isQueued } from "./fourth";
import { t as shared } from "./strings";

const t = strings({
  join: ["Queue for a seat", "排队上桌"],
  leave: ["Leave the queue", "退出排队"],
  another: ["Open another desk", "另开一桌"],
  title: ["Queue", "排队中"],
  full: ["The queue is full", "排队的人已经满了"],
  afterHand: ["You sit out one hand", "再看一局就轮到你"],
  afterThisHand: ["You play the next hand", "下一局轮到你"],
  afterMatch: ["You play when the match is over", "比赛结束就轮到你"],
  whenFree: ["You get the next free seat", "一有空位就轮到你"],
  seated: ["You have a seat now", "轮到你上桌了"],
  waiting: [
    (names: string[]) => `In the queue: ${names.join(", ")}`,
    (names: string[]) => `排队中：${names.join("、")}`,
  ],
  place: [(place: number) => `You are number ${place} in the queue`, (place: number) => `你排在第 ${place} 位`],
});

onEvent((event) => {
  if (event.type !== "seated" || event.player.id !== me.value?.id) return;
  notify(t.seated);
  sound("turn");
});

/** The names are isolated, so that one written right to left cannot reorder the line. */
export const queueWords = (players: Player[]): string =>
  t.waiting(players.map((player) => isolated(shownName(player))));

/** Between hands, who is waiting. If no rule lets them in, the host is offered one. */
export function QueueLine({ state }: { state: State }) {
  const options = { ...state.options, rotation: "in_turn" };
  const offered = !state.options.rotation && !state.club && mayArrange(state);
  return (
    <>
      <p class="countdown clip">
        {isQueued(state) ? <QueuePlace state={state} /> : queueWords(state.queue.map(({ player }) => player))}
      </p>
      {offered && (
        <button type="button" class="glass small" onClick={() => void report(send("desk:options", { options }))}>
          {shared.in_turn}
        </button>
      )}
    </>
  );
}

/** When the viewer, who is in the queue, will play. */
export function QueuePlace({ state: { queue, options, hand } }: { state: State }) {
  const place = queue.filter(({ online }) => online).findIndex(({ player }) => player.id === me.value?.id);
  if (place) return <>{place > 0 && t.place(place + 1)}</>;
  if (!options.rotation) return <>{t.whenFree}</>;
  return <>{options.match ? t.afterMatch : hand ? t.afterThisHand : t.afterHand}</>;
}

/** What a watcher has in place of a player's buttons. */
export function QueueButtons({ state }: { state: State }) {
  const [, run] = useAction();
  async function join() {
    const ack = await send("desk:queue", { ...client.watched, desk: state.desk });
    if (ack.ok || ack.error.code === "already_seated") return;
    const { code, rule } = ack.error;
    notify(rule === "queue_full" ? t.full : code === "not_found" ? shared.staleLink : refusalText(ack.error));
  }
  async function leave() {
    const ack = await report(send<{ invite: string | null }>("desk:unqueue"));
    if (ack.ok) await client.watch({ desk: state.desk, invite: ack.invite ?? undefined });
  }
  if (!isQueued(state)) {
    return state.seats.includes(null) ? null : (
      <button type="button" class="primary" onClick={() => run(join)}>
        {t.join}
      </button>
    );
  }
  return (
    <>
      <button type="button" class="glass" onClick={() => run(leave)}>
        {t.leave}
      </button>
      {state.club && state.queue.length > 1 && (
        <button
          type="button"
          class="glass"
          onClick={() => run(() => whileMoving(() => report(send("club:play", { club: state.club, queue: false }))))}
        >
          {t.another}
        </button>
      )}
    </>
  );
}

/** During a hand the buttons lie where a player's cards would, unless an open hand lies there. */
export function QueueRow({ state }: { state: State }) {
  return (
    <div class="queue-row" data-raised={Boolean(state.seats[0]?.cards) || undefined}>
      <QueueButtons state={state} />
    </div>
  );
}

export function QueueList({ state }: { state: State }) {
  return (
    <section aria-label={t.title}>
      <h3>{t.title}</h3>
      <ul class="people">
        {state.queue.map(({ player, online, total }) => (
          <li key={player.id}>
            <Avatar player={player} />
            <span class="grow">
              <bdi class="clip">{shownName(player)}</bdi>
              <small>{!online && shared.offline}</small>
            </span>
            <b>{signed(total)}</b>
          </li>
        ))}
      </ul>
    </section>
  );
}
