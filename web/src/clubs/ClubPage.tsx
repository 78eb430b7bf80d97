import "../account/account.css";
import "./clubs.css";
import { useEffect, useState } from "preact/hooks";
import { Pending } from "../account/loading";
import { NeedsPlayer } from "../app/NeedsPlayer";
import { go } from "../app/route";
import { describeRules } from "../friends/rules";
import { api, me, type Ack } from "../net";
import type { Club, ClubPreview } from "../protocol.gen";
import { Icon } from "../theme";
import { TournamentList } from "../tournaments/TournamentList";
import { Desks } from "./Desks";
import { Door, NoClub } from "./Door";
import { Hands } from "./Hands";
import { InviteToClub } from "./InviteToClub";
import { Members } from "./Members";
import { useLive } from "./requests";
import { Scores } from "./Scores";
import { Settings } from "./Settings";
import { t } from "./strings";
import { Tournaments, useTournaments } from "./Tournaments";

const TABS = ["scores", "hands", "tournaments", "members"] as const;
type Tab = (typeof TABS)[number];

interface Props {
  id: string;
  invite?: string;
}

/** Where a club's link leads: to the club for a member, and to its door for anyone else. */
export function ClubPage(props: Props) {
  return (
    <NeedsPlayer>
      <Visit key={me.value?.id} {...props} />
    </NeedsPlayer>
  );
}

function Visit({ id, invite = "" }: Props) {
  const [inside, setInside] = useState(false);
  async function look(): Promise<Ack<{ data: Club | ClubPreview }>> {
    if (!inside) {
      const door = await api<ClubPreview>("POST", `clubs/${id}/preview`, { invite });
      if (!door.ok || !door.data.role || door.data.role === "pending") return door;
    }
    const club = await api<Club>("GET", `clubs/${id}`);
    setInside(club.ok);
    return club;
  }
  const reply = useLive(id, look);
  const refresh = () => reply.reload?.();
  if (!reply.data) return reply.error?.code === "not_found" ? <NoClub /> : <Pending reply={reply} />;
  if ("members" in reply.data) return <Home club={reply.data} invite={invite} refresh={refresh} />;
  return <Door id={id} invite={invite} club={reply.data} refresh={refresh} />;
}

function Home({ club, invite, refresh }: { club: Club; invite: string; refresh: () => void }) {
  const [dialog, setDialog] = useState<"invite" | "settings" | null>(null);
  const [tab, setTab] = useTab();
  // The address always holds the link of today, since a chat app forwards what it holds.
  useEffect(() => {
    if (invite !== club.invite) go(`/club/${club.id}/${club.invite}`, true);
  }, [club.invite]);
  const requests = club.members.filter(({ role }) => role === "pending").length;
  const tournaments = useTournaments(club);
  const current = tournaments.data?.tournaments.filter(({ status }) => status !== "ended") ?? [];
  const close = () => setDialog(null);
  return (
    <div class="club club-home">
      <div class="stack">
        <header class="club-head">
          <h1 class="grow">
            <bdi>{club.name}</bdi>
          </h1>
          <div class="row">
            <button class="small accent" onClick={() => setDialog("invite")}>
              <Icon name="link" />
              {t.invite}
            </button>
            {club.role === "owner" && (
              <button class="small" onClick={() => setDialog("settings")}>
                {t.manage}
              </button>
            )}
          </div>
          <p class="muted aside">{describeRules(club.options).join(" · ")}</p>
        </header>
        {requests > 0 && tab !== "members" && (
          <button class="club-requests" onClick={() => setTab("members")}>
            {t.requests(requests)}
            <Icon name="next" />
          </button>
        )}
        <Desks club={club} invite={() => setDialog("invite")} />
        {current.length > 0 && tab !== "tournaments" && <TournamentList rows={current} />}
      </div>
      <div class="stack">
        <nav class="record-tabs club-tabs" aria-label={t.sections}>
          {TABS.map((name) => (
            <button key={name} aria-current={name === tab || undefined} onClick={() => setTab(name)}>
              {t[name]}
            </button>
          ))}
        </nav>
        {tab === "scores" && <Scores club={club} />}
        {tab === "hands" && <Hands club={club} />}
        {tab === "tournaments" && <Tournaments club={club} reply={tournaments} />}
        {tab === "members" && <Members club={club} refresh={refresh} />}
        <a class="aside club-all" href="#/clubs">
          {t.allClubs}
        </a>
      </div>
      {dialog === "invite" && <InviteToClub club={club} close={close} />}
      {dialog === "settings" && <Settings club={club} close={close} refresh={refresh} />}
    </div>
  );
}

/** The tab is kept in the history, so that Back from a replay finds it. */
function useTab(): [Tab, (tab: Tab) => void] {
  const [tab, setTab] = useState<Tab>(() => (history.state as { tab?: Tab } | null)?.tab ?? "scores");
  const choose = (chosen: Tab) => {
    history.replaceState({ ...(history.state as object | null), tab: chosen }, "");
    setTab(chosen);
  };
  return [tab, choose];
}
