import { useEffect, useState } from "preact/hooks";
import { Segmented } from "../theme";
import * as actions from "./actions";
import { moment } from "./format";
import { ActionButton, DeskLink, Person } from "./parts";
import { duties } from "./server";
import { t } from "./strings";
import { PagedTable } from "./Table";
import type { ListedPlayer } from "./types";

const TYPING_MS = 250;
const REFRESH_MS = 15_000; // a search reads every player

export function Players({ argument }: { argument: string }) {
  const [typed, setTyped] = useState(argument);
  const [search, setSearch] = useState(argument);
  const [only, setOnly] = useState(duties.value?.waiting && !argument ? "waiting" : "");
  useEffect(() => {
    const timer = setTimeout(() => setSearch(typed), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <>
      <div class="row spread heading">
        <h1>{t.players}</h1>
        <input
          type="search"
          aria-label={t.search}
          placeholder={t.search}
          maxLength={100}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <Segmented
          label={t.status}
          value={only}
          choices={[
            ["", t.all],
            ["muted", t.muted],
            ["banned", t.banned],
            ["moderators", t.moderators],
            ...(duties.value?.admit === "approved" ? [["waiting", t.waiting] as const] : []),
          ]}
          onChange={setOnly}
        />
      </div>
      <PagedTable<ListedPlayer>
        path="players"
        field="players"
        filters={{ search, only }}
        everyMs={REFRESH_MS}
        keyOf={(row) => row.player.id}
        empty={t.noPlayers}
        columns={[
          [t.player, (row) => <Person player={row.player} />],
          [t.username, (row) => (row.username ? <bdi>{row.username}</bdi> : <span class="muted">{t.guest}</span>)],
          [
            t.desk,
            (row) => row.desk && (duties.value?.moderator ? <code>{row.desk}</code> : <DeskLink desk={row.desk} />),
          ],
          [t.joined, (row) => moment(row.created_at)],
          [t.status, (row) => (row.banned || row.muted_until || row.moderator || waits(row)) && <Standing {...row} />],
          [t.actions, (row) => <Buttons {...row} />],
        ]}
      />
    </>
  );
}

const waits = ({ username, approved, banned }: ListedPlayer) =>
  duties.value?.admit === "approved" && username !== null && !approved && !banned;

function Standing(row: ListedPlayer) {
  return (
    <div class="row">
      {row.moderator && <span class="badge phase-play">{t.moderator}</span>}
      {waits(row) && <span class="badge gold">{t.waiting}</span>}
      {row.banned && <span class="badge red">{t.banned}</span>}
      {row.muted_until && <span class="badge gold">{t.mutedUntil(moment(row.muted_until))}</span>}
    </div>
  );
}

function Buttons(row: ListedPlayer) {
  const [more, setMore] = useState(false);
  const { player, username, banned, muted_until, approved, moderator } = row;
  const operator = !duties.value?.moderator;
  if (moderator && !operator) return null;
  const button = (name: Exclude<keyof typeof actions, "announce" | "closeDesk" | "closeReport" | "drain">) => (
    <ActionButton text={t[name]} danger={name === "ban"} action={() => actions[name](player)} />
  );
  return (
    <div class="row player-actions">
      {operator && waits(row) ? button("approve") : button(muted_until ? "unmute" : "mute")}
      {button(banned ? "unban" : "ban")}
      <button class="small quiet" aria-expanded={more} onClick={() => setMore(!more)}>
        {more ? t.fewer : t.more}
      </button>
      {more && (
        <>
          {button("rename")}
          {username !== null && button("resetPassword")}
          {operator && username !== null && button(moderator ? "dismiss" : "appoint")}
          {operator && approved && duties.value?.admit === "approved" && button("unapprove")}
        </>
      )}
    </div>
  );
}
