import type { JSX } from "preact";
import { RulesPage } from "../learn/RulesButton";
import { lazy } from "./lazy";
import { t } from "./strings";

const AccountPage = lazy(async () => (await import("../account/AccountPage")).AccountPage);
const HistoryPage = lazy(async () => (await import("../account/HistoryPage")).HistoryPage);
const LeaderboardPage = lazy(async () => (await import("../account/LeaderboardPage")).LeaderboardPage);
const ProfilePage = lazy(async () => (await import("../account/ProfilePage")).ProfilePage);
const TransferPage = lazy(async () => (await import("../account/TransferPage")).TransferPage);
const LadderPage = lazy(async () => (await import("../study/LadderPage")).LadderPage);
const EditorPage = lazy(async () => (await import("../study/EditorPage")).EditorPage);
const ReplayPage = lazy(async () => (await import("../replay/ReplayPage")).ReplayPage);
const TournamentPage = lazy(async () => (await import("../tournaments/TournamentPage")).TournamentPage);
const TournamentsPage = lazy(async () => (await import("../tournaments/TournamentsPage")).TournamentsPage);
const ClubPage = lazy(async () => (await import("../clubs/ClubPage")).ClubPage);
const ClubsPage = lazy(async () => (await import("../clubs/ClubsPage")).ClubsPage);
const Projector = lazy(async () => (await import("../tournaments/Projector")).Projector);

/** The page that a route names. Each is a chunk of its own, outside the first load. */
export function pageAt([name, id, invite]: string[]): JSX.Element {
  switch (name) {
    case "rules":
      return <RulesPage />;
    case "account":
      return <AccountPage />;
    case "history":
      return <HistoryPage />;
    case "leaderboard":
      return <LeaderboardPage board={id} />;
    case "profile":
      return <ProfilePage id={id} />;
    case "transfer":
      return <TransferPage secret={id ?? ""} />;
    case "replay":
      return <ReplayPage hand={id} />;
    case "daily":
    case "tournament":
      return <TournamentPage id={id ?? "daily"} invite={invite} />;
    case "tournaments":
      return <TournamentsPage />;
    case "projector":
      return <Projector id={id ?? "daily"} invite={invite} />;
    case "club":
    case "clubs":
      return id ? <ClubPage id={id} invite={invite} /> : <ClubsPage />;
    case "puzzles":
      return <LadderPage />;
    case "editor":
      return <EditorPage />;
    default:
      return <h1>{t.noPage}</h1>;
  }
}
