import { NeedsPlayer } from "../app/NeedsPlayer";
import { strings } from "../i18n";
import { ReportButton } from "../moderation/ReportButton";
import { me } from "../net";
import type { Player, Profile, Tally } from "../protocol.gen";
import { Avatar } from "../theme";
import { Days } from "../tournaments/Days";
import { Chart, Mark } from "./Chart";
import { percent } from "./format";
import { Pending, useApi } from "./loading";
import "./profile.css";
import { shownName } from "./seatNames";
import { t as shared } from "./strings";
import { Tabs } from "./Tabs";

const t = strings({
  unrated: ["No rating yet. Quick-match hands are rated.", "还没有等级分。快速开始的牌局才计分。"],
  rated: [(n: number) => `${n} rated ${n === 1 ? "hand" : "hands"}`, (n: number) => `已打 ${n} 局计分牌局`],
  all: [(n: number) => `All hands: ${n}`, (n: number) => `全部牌局：${n} 局`],
  split: [
    (rated: number, unrated: number) => `${rated} rated, ${unrated} unrated`,
    (rated: number, unrated: number) => `计分 ${rated} 局，不计分 ${unrated} 局`,
  ],
  chart: [
    (n: number) => `Rating over the last ${n === 1 ? "rated hand" : `${n} rated hands`}`,
    (n: number) => `最近 ${n} 局计分牌局的等级分`,
  ],
  wildChart: [
    (n: number) => `Wild rating over the last ${n === 1 ? "rated hand" : `${n} rated hands`}`,
    (n: number) => `最近 ${n} 局计分牌局的癞子等级分`,
  ],
  course: [(from: number, to: number) => `From ${from} to ${to}`, (from: number, to: number) => `从 ${from} 到 ${to}`],
  landlord: ["As landlord", "当地主"],
  peasant: ["As peasant", "当农民"],
  won: [
    (wins: number, hands: number) => `Won ${wins} of ${hands}`,
    (wins: number, hands: number) => `${hands} 局 ${wins} 胜`,
  ],
});

export function ProfilePage({ id = me.value?.id }: { id?: string }) {
  return (
    <div class="stack records">
      <Tabs />
      {id ? (
        <Standing id={id} />
      ) : (
        <>
          <h1>{shared.profile}</h1>
          <NeedsPlayer>
            <Pending reply={{}} />
          </NeedsPlayer>
        </>
      )}
    </div>
  );
}

function Standing({ id }: { id: string }) {
  const reply = useApi<Profile>(`players/${encodeURIComponent(id)}`);
  if (!reply.data) {
    return (
      <>
        <h1>{shared.profile}</h1>
        <Pending reply={reply} />
      </>
    );
  }
  const { player, rating, hands, chart, wild, landlord, peasant } = reply.data;
  const rated = hands + wild.hands;
  return (
    <>
      <header class="felt profile-head">
        <Avatar player={player} />
        <div>
          <h1 dir="auto">{shownName(player)}</h1>
          <p>{rated ? t.rated(rated) : t.unrated}</p>
        </div>
        <span class="profile-ratings">
          <Figure rating={rating} name={shared.rating} />
          <Figure rating={wild.rating} name={shared.wildRating} />
        </span>
      </header>
      <h2>{t.all(landlord.hands + peasant.hands)}</h2>
      <p class="muted profile-split">{t.split(rated, landlord.hands + peasant.hands - rated)}</p>
      <div class="profile-roles">
        <Role player={player} role="landlord" tally={landlord} />
        <Role player={player} role="peasant" tally={peasant} />
      </div>
      {chart.length > 1 && <RatingChart ratings={chart} title={t.chart} />}
      {wild.chart.length > 1 && <RatingChart ratings={wild.chart} title={t.wildChart} />}
      <Days player={id} />
      {me.value && me.value.id !== id && (
        <p class="muted centre">
          <ReportButton player={player} />
        </p>
      )}
    </>
  );
}

function Figure({ rating, name }: { rating: number | null; name: string }) {
  if (rating === null) return null;
  return (
    <span class="profile-rating">
      <strong>{rating}</strong> {name}
    </span>
  );
}

function Role({ player, role, tally }: { player: Player; role: "landlord" | "peasant"; tally: Tally }) {
  const share = tally.wins / (tally.hands || 1);
  return (
    <section class="panel profile-role">
      <div class="row">
        <Avatar player={player} role={role} />
        <h3>{t[role]}</h3>
      </div>
      <strong>{tally.hands ? percent(share) : "–"}</strong>
      <span class="profile-bar">
        <span style={{ width: percent(share) }} />
      </span>
      <span class="muted">{t.won(tally.wins, tally.hands)}</span>
    </section>
  );
}

function RatingChart({ ratings, title }: { ratings: number[]; title: (hands: number) => string }) {
  const [first = 0, last = 0] = [ratings[0], ratings[ratings.length - 1]];
  const low = 20 * Math.floor((Math.min(...ratings) - 1) / 20);
  const high = 20 * Math.ceil((Math.max(...ratings) + 1) / 20);
  return (
    <section class="panel stack">
      <h2>{title(ratings.length - 1)}</h2>
      <Chart values={ratings} low={low} high={high} format={String} label={t.course(first, last)}>
        <Mark x={1} y={(last - low) / (high - low)} />
      </Chart>
    </section>
  );
}
