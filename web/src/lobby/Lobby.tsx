import "./lobby.css";
import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { LobbyNotices } from "../account/LobbyNotices";
import { SettingsButton } from "../app/SettingsButton";
import { Card } from "../cards/Card";
import { People, usePeople } from "../friends/People";
import { language } from "../i18n";
import { link, onMessage, send } from "../net";
import { host } from "../site/host";
import { HostLinks, HostNotice } from "../site/HostWords";
import { Icon, type IconName } from "../theme";
import { deskRules, sit } from "./actions";
import { DeskList } from "./DeskList";
import { withChanges, type LobbyList } from "./list";
import { StartPanel } from "./StartPanel";
import { t } from "./strings";
import { Ways } from "./Ways";

const FAN = ["TC", "AD", "2S", "BJ", "RJ"];
const PAGES: [page: "rules" | "leaderboard" | "history" | "account", icon: IconName][] = [
  ["rules", "help"],
  ["leaderboard", "trophy"],
  ["history", "log"],
  ["account", "person"],
];

export function Lobby() {
  const lobby = useLobby();
  const people = usePeople(lobby?.online);
  const { name, admit = "anyone" } = host.value;
  const chinese = language.value === "zh";
  const other = chinese ? "en" : "zh-CN";
  useLayoutEffect(() => {
    document.documentElement.classList.add("in-lobby");
    return () => document.documentElement.classList.remove("in-lobby");
  }, []);
  return (
    <div class="lobby felt">
      <header class="lobby-bar">
        <nav>
          {PAGES.map(([page, icon]) => (
            <a key={page} href={`#/${page}`}>
              <Icon name={icon} />
              {t[page]}
            </a>
          ))}
        </nav>
        <div class="row">
          <button
            class="glass round lobby-language"
            lang={other}
            onClick={() => (language.value = chinese ? "en" : "zh")}
          >
            {t.otherLanguage}
          </button>
          <SettingsButton />
        </div>
      </header>
      <main class="lobby-main">
        <div class="hero">
          <div class="hero-fan" aria-hidden="true">
            {FAN.map((card, place) => (
              <span key={card} style={{ "--turn": place - 2 }}>
                <Card card={card} />
              </span>
            ))}
          </div>
          <h1 class={name ? "named" : undefined}>
            {name ?? t.title} <small lang={name ? "zh-CN" : other}>{name ? "斗地主" : t.subtitle}</small>
          </h1>
          <p>
            {t.tagline} {admit === "anyone" && <span>{t.pledge}</span>}
          </p>
        </div>
        <div class="stack">
          <HostNotice />
          <LobbyNotices />
          <StartPanel />
          <Ways />
        </div>
        <div class="lobby-lists">
          <DeskList lobby={lobby} />
          {people.length > 0 && (
            <section class="lobby-list" aria-label={t.people}>
              <h2>{t.people}</h2>
              <People people={people} first={() => sit("desk:create", { private: true, options: deskRules.value })} />
            </section>
          )}
        </div>
      </main>
      <HostLinks />
    </div>
  );
}

/** The live list, for as long as the lobby is shown. Each new connection must ask again. */
function useLobby() {
  const lobby = useSignal<LobbyList | null>(null);
  const online = link.value === "online";
  useEffect(() => onMessage("lobby:changes", (changes) => (lobby.value = withChanges(lobby.value, changes))), []);
  useEffect(() => {
    if (!online) return;
    void send("lobby:watch", { changes: true });
    return () => {
      if (link.value === "online") void send("lobby:watch", { on: false });
    };
  }, [online]);
  return online ? lobby.value : null;
}
