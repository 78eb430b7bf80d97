import { report } from "../app/toasts";
import { useAction } from "../app/useAction";
import { seatNames } from "../friends/names";
import { describeRules } from "../friends/rules";
import { client, me } from "../net";
import type { LobbyDesk } from "../net/messages";
import { Avatar } from "../theme";
import { sit } from "./actions";
import type { LobbyList } from "./list";
import { t } from "./strings";

export function DeskList({ lobby }: { lobby: LobbyList | null }) {
  return (
    <section class="lobby-list" aria-label={t.desks}>
      <div class="row spread">
        <h2>{t.desks}</h2>
        {lobby && <span class="online-count">{t.online(lobby.online)}</span>}
      </div>
      {lobby?.desks.length ? (
        <ul class="desk-list">
          {lobby.desks.map((listing) => (
            <DeskRow key={listing.desk} listing={listing} />
          ))}
        </ul>
      ) : (
        <p class="lobby-empty">{lobby ? t.noDesks : "…"}</p>
      )}
    </section>
  );
}

function DeskRow({ listing }: { listing: LobbyDesk }) {
  const { desk, players, playing, quick, options } = listing;
  const [, run] = useAction();
  // Someone in the lobby who is listed at a desk left it in mid-hand, and can take the seat back.
  const open = players.some((player) => (player ? player.id === me.value?.id : !playing));
  const names = seatNames({ seats: players.map((player) => player && { player }) }).filter(Boolean);
  const [mode, ...rules] = describeRules(options);
  const notes = [mode, playing && t.playing, quick && t.quick, ...rules].filter(Boolean);
  return (
    <li data-desk={desk}>
      <span class="desk-faces">
        {players.map((player, at) =>
          player ? <Avatar key={at} player={player} /> : <span key={at} class="avatar vacant" />,
        )}
      </span>
      <span class="grow">
        <b class="clip" id={`desk-${desk}`}>
          {names.map((name, at) => (
            <span key={at}>
              {at > 0 && " · "}
              <bdi>{name}</bdi>
            </span>
          ))}
        </b>
        <small class="clip">{notes.join(" · ")}</small>
      </span>
      <button
        class={open ? "primary small" : "glass small"}
        aria-describedby={`desk-${desk}`}
        onClick={() => run(() => (open ? sit("desk:join", { desk }) : report(client.watch({ desk }))))}
      >
        {open ? t.join : t.watch}
      </button>
    </li>
  );
}
