import { useState } from "preact/hooks";
import { Paged } from "../account/Paged";
import { NeedsPlayer } from "../app/NeedsPlayer";
import { strings } from "../i18n";
import { me } from "../net";
import type { TournamentSummary } from "../protocol.gen";
import { Icon } from "../theme";
import { CreateDialog } from "./CreateDialog";
import { t as shared } from "./strings";
import { Tabs } from "./Tabs";
import { TournamentList } from "./TournamentList";

const t = strings({
  what: [
    "Everyone plays the same deals, and is compared only with those who held the same cards. Make one, and send your friends its link.",
    "所有人打同样的几副牌，只和拿同一手牌的人比成绩，不靠运气靠牌技。创建一场，把链接发给朋友就行。",
  ],
  create: ["New tournament", "创建比赛"],
  none: ["Those that you direct or enter are listed here.", "你主办或参加的比赛会列在这里。"],
});

/** The player's own tournaments, and the way to make one. */
export function TournamentsPage() {
  const [creating, setCreating] = useState(false);
  return (
    <div class="stack records">
      <Tabs today={false} />
      <h1>{shared.tournaments}</h1>
      <p class="muted">{t.what}</p>
      <NeedsPlayer>
        <button class="primary" disabled={!me.value} onClick={() => setCreating(true)}>
          <Icon name="plus" />
          {t.create}
        </button>
        <Paged key={me.value?.id} path="me/tournaments" field="tournaments">
          {(rows: TournamentSummary[]) =>
            rows.length ? <TournamentList rows={rows} /> : <p class="panel muted">{t.none}</p>
          }
        </Paged>
      </NeedsPlayer>
      {creating && <CreateDialog close={() => setCreating(false)} />}
    </div>
  );
}
