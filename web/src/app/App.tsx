import { computed, effect } from "@preact/signals";
import { ChallengeOffers } from "../friends/ChallengeOffers";
import { Join } from "../friends/Join";
import { locale } from "../i18n";
import { Lobby } from "../lobby/Lobby";
import { Reporting } from "../moderation/ReportButton";
import { client, desk, link, moving, tabShelf } from "../net";
import { siteName } from "../site/host";
import { Table } from "../table/Table";
import { Frame, Porch } from "./Frame";
import { lazy } from "./lazy";
import { Gate } from "./NeedsPlayer";
import { Notices } from "./Notices";
import { pageAt } from "./pages";
import { route } from "./route";
import { shutOut } from "./session";
import { Splash } from "./Splash";

const Study = lazy(async () => (await import("../study/Study")).Study);
const STUDY_TABLES = ["play", "puzzle", "position"];

const atDesk = computed(() => desk.value !== null);

// A reload at the table should not show the lobby on its way back.
const returning = computed(() => link.value === "connecting" && tabShelf.get("atDesk") === true);

effect(() => {
  if (link.value === "online") tabShelf.set("atDesk", atDesk.value);
});
effect(() => {
  document.documentElement.lang = locale();
});
effect(() => {
  // At the table the title is the table's, which tells of turns.
  if (!atDesk.value || route.value.length > 0) document.title = siteName();
});

export function App() {
  return (
    <>
      <div class={atDesk.value && link.value === "reconnecting" ? "stalled" : ""}>
        <Screen />
      </div>
      <Reporting />
      <Notices>
        <ChallengeOffers />
      </Notices>
    </>
  );
}

function Screen() {
  const [page, id, invite] = route.value;
  if (page && STUDY_TABLES.includes(page)) return <Study key={route.value.join("/")} route={route.value} />;
  // A club's page puts its current invite in the address, and must not start afresh for that.
  if (page && page !== "join")
    return <Frame key={page === "club" ? id : route.value.join("/")}>{pageAt(route.value)}</Frame>;
  if (shutOut.value) {
    return (
      <Porch>
        <Gate />
      </Porch>
    );
  }
  if (id) return <Join key={`${id}/${invite}`} id={id} invite={invite} />;
  if (moving.value) return <Splash />;
  if (atDesk.value) return <Table />;
  return client.expected.value || returning.value ? <Splash /> : <Lobby />;
}
