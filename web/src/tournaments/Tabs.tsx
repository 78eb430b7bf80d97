import "../account/account.css";
import { useSite } from "../friends/useInviteLink";
import { t } from "./strings";

/** The way between today's deals and the player's own tournaments. */
export function Tabs({ today }: { today: boolean }) {
  const off = useSite()?.daily_boards === 0;
  return (
    <nav class="record-tabs" aria-label={t.tournaments}>
      {!off && (
        <a href="#/daily" aria-current={today ? "page" : undefined}>
          {t.daily}
        </a>
      )}
      <a href="#/tournaments" aria-current={today ? undefined : "page"}>
        {t.tournaments}
      </a>
    </nav>
  );
}
