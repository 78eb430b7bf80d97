import { route } from "../app/route";
import { me } from "../net";
import "./account.css";
import { t } from "./strings";

/** The way between the pages about a player. */
export function Tabs() {
  const here = route.value[0] === "leaderboard" ? "leaderboard" : route.value.join("/");
  const tabs = [
    ["history", t.history],
    [`profile/${me.value?.id ?? ""}`, t.profile],
    ["leaderboard", t.leaderboard],
    ["account", t.account],
  ];
  return (
    <nav class="record-tabs" aria-label={t.sections}>
      {tabs.map(([path, text]) => (
        <a key={text} href={`#/${path}`} aria-current={path === here ? "page" : undefined}>
          {text}
        </a>
      ))}
    </nav>
  );
}
