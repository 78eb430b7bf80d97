import { useState } from "preact/hooks";
import { go } from "../app/route";
import { notify } from "../app/toasts";
import { useAction } from "../app/useAction";
import { LeavingCosts } from "../friends/Leave";
import { seatNames } from "../friends/names";
import { queueWords } from "../friends/Queue";
import { t as friends } from "../friends/strings";
import { client, desk, me, send, type Ack } from "../net";
import type { Club, ClubDesk } from "../protocol.gen";
import { Avatar, Dialog, Icon } from "../theme";
import { clubRefusalText, t } from "./strings";

const FACES = 12;

type Way = () => Promise<Ack>;

/** Who is here, the button that seats a member with them, and the club's desks. */
export function Desks({ club, invite }: { club: Club; invite: () => void }) {
  const [busy, run] = useAction();
  const [blocked, setBlocked] = useState<{ way: Way } | null>(null);
  async function enter(way: Way) {
    const ack = await way();
    if (ack.ok) go("/");
    else if (ack.error.code === "already_seated") setBlocked({ way });
    else notify(clubRefusalText(ack.error));
  }
  const take = (way: Way) => run(() => enter(way));
  const play = (queue: boolean) => () => take(() => send("club:play", { club: club.id, queue }));

  const own = club.desks.find((each) => each.desk === desk.value?.desk && hasPlace(each));
  const manned = club.desks.filter(({ seats }) => seats.some((seat) => seat?.online && !seat.player.level));
  const full = manned.length > 0 && manned.every((each) => !hasRoom(each, club));
  const here = club.members.filter((member) => member.here);
  const alone = club.members.filter(({ role }) => role === "owner" || role === "member").length === 1;
  return (
    <>
      <section class="club-felt felt" aria-label={t.here(here.length)}>
        <h2>{t.here(here.length)}</h2>
        <ul class="club-faces">
          {here.slice(0, FACES).map(({ player }) => (
            <li key={player.id}>
              <Avatar player={player} />
              <bdi class="clip">{player.name}</bdi>
            </li>
          ))}
        </ul>
        {alone && (
          <button class="glass small" onClick={invite}>
            <Icon name="link" />
            {t.alone}
          </button>
        )}
        <button class="primary big" aria-busy={busy} onClick={play(true)}>
          {own ? t.back : full ? t.playQueue : t.play}
        </button>
        {full && !own && (
          <button class="glass small" onClick={play(false)}>
            {t.another}
          </button>
        )}
      </section>
      {club.desks.map((each) => (
        <Desk key={each.desk} shown={each} take={own === each ? undefined : take} />
      ))}
      {blocked && (
        <Dialog title={friends.elsewhere} onClose={() => setBlocked(null)}>
          <p>{friends.elsewhereWhy}</p>
          <LeavingCosts />
          <button class="primary" onClick={() => take(() => send("desk:leave").then(blocked.way))}>
            {friends.switchDesk}
          </button>
          <button onClick={() => go("/")}>{friends.stay}</button>
        </Dialog>
      )}
    </>
  );
}

function hasPlace({ seats, queue }: ClubDesk): boolean {
  return [...seats.map((seat) => seat?.player), ...queue].some((player) => player?.id === me.value?.id);
}

function hasRoom({ seats }: ClubDesk, club: Club): boolean {
  return seats.some((seat) => !seat || (seat.player.level && club.options.rotation));
}

function Desk({ shown, take }: { shown: ClubDesk; take?: (way: Way) => void }) {
  const names = seatNames(shown);
  const address = { desk: shown.desk };
  const free = shown.seats.includes(null);
  return (
    <section class="panel club-desk" aria-label={t.desk(shown.number)}>
      <header class="row">
        <h2>{t.desk(shown.number)}</h2>
        <span class={shown.phase === "wait" ? "badge" : "badge gold"}>
          {shown.phase === "wait" ? t.waiting : t.playing}
        </span>
        {take && (
          <button class="small" onClick={() => take(() => (free ? send("desk:join", address) : client.watch(address)))}>
            {free ? t.sit : t.watch}
          </button>
        )}
      </header>
      <ul class="club-faces">
        {shown.seats.map((seat, at) => (
          <li key={at} data-away={seat?.online === false || undefined}>
            {seat ? <Avatar player={seat.player} /> : <span class="avatar club-vacant" />}
            <bdi class={seat ? "clip" : "clip muted"}>{seat ? names[at] : t.freeSeat}</bdi>
            {seat?.online === false && <small class="muted">{friends.offline}</small>}
          </li>
        ))}
      </ul>
      {shown.queue.length > 0 && <p class="muted aside">{queueWords(shown.queue)}</p>}
    </section>
  );
}
