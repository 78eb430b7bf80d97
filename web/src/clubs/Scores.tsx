import "../account/leaderboard.css";
import { useEffect, useState } from "preact/hooks";
import { signed } from "../account/format";
import { Pending, useAnswer, useApi } from "../account/loading";
import { shownName } from "../account/seatNames";
import { isolated } from "../i18n";
import { api, me } from "../net";
import { SavePicture } from "../picture/SavePicture";
import type { Picture } from "../picture/types";
import type { Club, ClubScore, ClubScores, HeadToHead, Player } from "../protocol.gen";
import { Avatar, Dialog, Segmented } from "../theme";
import { namer } from "../tournaments/words";
import { t } from "./strings";

const PERIODS = ["tonight", "week", "all_time"] as const;

export function Scores({ club }: { club: Club }) {
  const reply = useAnswer(club.id, () => api<ClubScores>("GET", `clubs/${club.id}/scores`));
  const version = `${club.evening} ${club.hands}`;
  const [fetched, setFetched] = useState(version);
  useEffect(() => {
    if (fetched === version) return;
    setFetched(version);
    reply.reload?.();
  }, [version]);
  const [chosen, setChosen] = useState<keyof ClubScores>();
  const [player, setPlayer] = useState<Player>();
  const tables = reply.data;
  if (!tables) return <Pending reply={reply} />;
  // The morning after, the table that has something in it is the one to open on.
  const period = chosen ?? PERIODS.find((each) => tables[each].length) ?? "tonight";
  const rows = tables[period];
  return (
    <>
      <Segmented
        label={t.period}
        value={period}
        choices={PERIODS.map((each) => [each, t[each]])}
        onChange={setChosen}
      />
      {rows.length ? (
        <>
          <Table rows={rows} open={setPlayer} />
          <p class="muted aside centre">{t.tapForRecords}</p>
          <SavePicture picture={() => pictureOf(club, period, rows)} />
        </>
      ) : (
        <p class="panel muted centre">
          {{ tonight: t.noneTonight, week: t.noneThisWeek, all_time: t.noScores }[period]}
        </p>
      )}
      {player && <Records club={club} player={player} close={() => setPlayer(undefined)} />}
    </>
  );
}

/** Equal scores share a place. */
const placeOf = (rows: ClubScore[], score: number): number => rows.findIndex((row) => row.score === score) + 1;

function pictureOf(club: Club, period: keyof ClubScores, rows: ClubScore[]): Picture {
  const nameOf = namer(rows.map(({ player }) => player));
  return {
    title: club.name,
    subtitle: period === "tonight" ? `${t.tonight} · ${club.evening}` : t[period],
    columns: [t.won, t.score],
    rows: rows.map(({ player, score, hands, wins }) => ({
      mark: String(placeOf(rows, score)),
      player,
      name: nameOf(player),
      cells: [`${wins}/${hands}`, signed(score)],
      strong: placeOf(rows, score) === 1,
    })),
  };
}

export function Points({ value }: { value: number }) {
  return <strong class={value > 0 ? "good" : value < 0 ? "bad" : ""}>{signed(value)}</strong>;
}

function Table({ rows, open }: { rows: ClubScore[]; open: (player: Player) => void }) {
  const nameOf = namer(rows.map(({ player }) => player));
  return (
    <div class="panel ranking club-ranking">
      <table>
        <thead>
          <tr>
            <th>{t.rank}</th>
            <th>{t.player}</th>
            <th>{t.won}</th>
            <th>{t.score}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ player, score, hands, wins }) => {
            const place = placeOf(rows, score);
            return (
              <tr key={player.id} aria-current={player.id === me.value?.id || undefined}>
                <td>
                  <span class="ranking-place" data-place={place}>
                    {place}
                  </span>
                </td>
                <td>
                  <button class="quiet" onClick={() => open(player)}>
                    <Avatar player={player} />
                    <bdi class="clip">{nameOf(player)}</bdi>
                  </button>
                </td>
                <td class="muted">{`${wins}/${hands}`}</td>
                <td>
                  <Points value={score} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

function Records({ club, player, close }: { club: Club; player: Player; close: () => void }) {
  const reply = useApi<{ records: HeadToHead[] }>(`clubs/${club.id}/head-to-head/${player.id}`);
  const records = reply.data?.records;
  return (
    <Dialog title={`${isolated(player.name)} · ${t.headToHead}`} onClose={close}>
      {!records ? (
        <Pending reply={reply} />
      ) : (
        <>
          <ul class="people club-records">
            {records.map(({ player: other, against, against_wins, together, together_wins, points }) => (
              <li key={other.id}>
                <Avatar player={other} />
                <span class="grow">
                  <bdi class="clip">{shownName(other)}</bdi>
                  <small class="muted">
                    {[
                      against > 0 && t.against(against_wins, against - against_wins),
                      together > 0 && t.together(together_wins, together - together_wins),
                    ]
                      .filter(Boolean)
                      .join(" · ")}
                  </small>
                </span>
                <Points value={points} />
              </li>
            ))}
          </ul>
          <p class="muted aside">{records.length ? t.recordsKey : t.noRecords}</p>
        </>
      )}
    </Dialog>
  );
}
