import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { lazy } from "../app/lazy";
import { language } from "../i18n";
import { Icon } from "../theme";
import { ActionDialog, news } from "./ActionDialog";
import { announce } from "./actions";
import { Desk } from "./Desk";
import { Desks, Offline } from "./Desks";
import { Log } from "./Log";
import { NewPassword } from "./NewPassword";
import { Nodes } from "./Nodes";
import { Overview } from "./Overview";
import { Trouble } from "./parts";
import { Players } from "./Players";
import { proposed } from "./proposal";
import { Reports } from "./Reports";
import { adminToken, duties, signOut, useLive } from "./server";
import { SignIn } from "./SignIn";
import { t } from "./strings";
import { Tournaments } from "./Tournaments";

const TABS = ["overview", "desks", "offline", "players", "reports", "tournaments", "nodes", "log"] as const;
const MODERATORS_TABS = ["reports", "players"] as const;
const DUTIES_MS = 5000;
const PAGES = new Map<string, ComponentType<{ argument: string }>>([
  ["desks", Desks],
  ["desk", Desk],
  ["replay", lazy(async () => (await import("./LastHand")).LastHand)],
  ["offline", Offline],
  ["players", Players],
  ["reports", Reports],
  ["tournaments", Tournaments],
  ["nodes", Nodes],
  ["log", Log],
]);

const hash = signal(location.hash);
addEventListener("hashchange", () => (hash.value = location.hash));

export function Console() {
  const [, asked = "", argument = ""] = /^#\/(\w*)\/?(\w*)/.exec(hash.value) ?? [];
  const moderator = duties.value?.moderator;
  const name = moderator && !MODERATORS_TABS.some((tab) => tab === asked) ? "reports" : asked;
  const Page = PAGES.get(name) ?? Overview;
  const tab = name === "desk" || name === "replay" ? "desks" : PAGES.has(name) ? name : "overview";
  return (
    <>
      <Header tab={tab} />
      <main class="page console">
        {adminToken.value ? <Duties key={adminToken.value} /> : <SignIn moderatorFirst={name === "reports"} />}
        {duties.value && <Page key={name === "desks" ? name : hash.value} argument={argument} />}
        <p class="news" role="status">
          {news.value}
        </p>
      </main>
      {duties.value && proposed.value && <ActionDialog action={proposed.value} />}
      {duties.value && <NewPassword />}
    </>
  );
}

/** Keeps `duties` fresh. Until it is first known no page can be shown, so this says why. */
function Duties() {
  const { data, error } = useLive<NonNullable<typeof duties.value>>("me", DUTIES_MS);
  useEffect(() => {
    if (data && adminToken.value) duties.value = data;
  }, [data]);
  return data ? null : <Trouble error={error} />;
}

function Header({ tab }: { tab: string }) {
  const { moderator, reports, waiting } = duties.value ?? {};
  const counts: Record<string, number | undefined> = { reports, players: waiting };
  const other = language.value === "zh" ? "en" : "zh";
  return (
    <header class="felt console-head">
      <div class="console-brand">
        <img src="icon.svg" alt="" />
        {t.title}
      </div>
      {duties.value && (
        <nav>
          {(moderator ? MODERATORS_TABS : TABS).map((each) => (
            <a key={each} href={`#/${each}`} aria-current={each === tab ? "page" : undefined}>
              {t[each]}
              {counts[each] ? <span class="badge red">{counts[each]}</span> : null}
            </a>
          ))}
        </nav>
      )}
      <div class="row console-tools">
        {moderator && <bdi class="clip wide-only">{moderator}</bdi>}
        {duties.value && !moderator && (
          <button class="glass small" onClick={() => (proposed.value = announce())}>
            <Icon name="chat" /> <span class="wide-only">{t.announce}</span>
          </button>
        )}
        <button class="glass small" lang={other} onClick={() => (language.value = other)}>
          {other === "zh" ? "中文" : "EN"}
        </button>
        {adminToken.value && (
          <button class="glass small" onClick={signOut}>
            <Icon name="leave" /> <span class="wide-only">{t.signOut}</span>
          </button>
        )}
      </div>
    </header>
  );
}
