import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { lazy } from "../app/lazy";
import { language } from "../i18n";
import { Icon } from "../theme";
import { ActionDialog, news, proposed } from "./ActionDialog";
import { announce } from "./actions";
import { Desk } from "./Desk";
import { Desks, Offline } from "./Desks";
import { Log } from "./Log";
import { Nodes } from "./Nodes";
import { Overview } from "./Overview";
import { Players } from "./Players";
import { adminToken, keepToken } from "./server";
import { SignIn } from "./SignIn";
import { t } from "./strings";

const TABS = ["overview", "desks", "offline", "players", "nodes", "log"] as const;
const PAGES = new Map<string, ComponentType<{ argument: string }>>([
  ["desks", Desks],
  ["desk", Desk],
  ["replay", lazy(async () => (await import("./LastHand")).LastHand)],
  ["offline", Offline],
  ["players", Players],
  ["nodes", Nodes],
  ["log", Log],
]);

const hash = signal(location.hash);
addEventListener("hashchange", () => (hash.value = location.hash));

export function Console() {
  const [, name = "", argument = ""] = /^#\/(\w*)\/?(\w*)/.exec(hash.value) ?? [];
  const Page = PAGES.get(name) ?? Overview;
  const tab = name === "desk" || name === "replay" ? "desks" : PAGES.has(name) ? name : "overview";
  return (
    <>
      <Header tab={tab} />
      <main class="page console">
        {adminToken.value ? <Page key={name === "desks" ? name : hash.value} argument={argument} /> : <SignIn />}
        <p class="news" role="status">
          {news.value}
        </p>
      </main>
      {adminToken.value && proposed.value && <ActionDialog action={proposed.value} />}
    </>
  );
}

function Header({ tab }: { tab: string }) {
  const other = language.value === "zh" ? "en" : "zh";
  return (
    <header class="felt console-head">
      <div class="console-brand">
        <img src="icon.svg" alt="" />
        {t.title}
      </div>
      {adminToken.value && (
        <nav>
          {TABS.map((each) => (
            <a key={each} href={`#/${each}`} aria-current={each === tab ? "page" : undefined}>
              {t[each]}
            </a>
          ))}
        </nav>
      )}
      <div class="row console-tools">
        {adminToken.value && (
          <button class="glass small" onClick={() => (proposed.value = announce())}>
            <Icon name="chat" /> <span class="wide-only">{t.announce}</span>
          </button>
        )}
        <button class="glass small" lang={other} onClick={() => (language.value = other)}>
          {other === "zh" ? "中文" : "EN"}
        </button>
        {adminToken.value && (
          <button class="glass small" onClick={() => keepToken(null)}>
            <Icon name="leave" /> <span class="wide-only">{t.signOut}</span>
          </button>
        )}
      </div>
    </header>
  );
}
