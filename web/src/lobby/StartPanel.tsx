import { useSignal } from "@preact/signals";
import { useAction } from "../app/useAction";
import { levels } from "../friends/strings";
import { startGuidedHand } from "../learn/guided";
import { Icon } from "../theme";
import { botLevel, botRules, playWithBots, sit } from "./actions";
import { CodeDialog } from "./CodeDialog";
import { BotsDialog, NewDeskDialog } from "./dialogs";
import { NameField } from "./NameField";
import { t } from "./strings";

export function StartPanel() {
  const dialog = useSignal<"bots" | "desk" | "code" | null>(null);
  const close = () => (dialog.value = null);
  const [busy, run] = useAction();
  return (
    <div class="panel stack start-panel" aria-busy={busy}>
      <NameField />
      <button class="primary big" onClick={() => run(() => sit("desk:quick"))}>
        {t.playNow}
      </button>
      <div class="split-button">
        <button class="accent" onClick={() => run(() => playWithBots(botLevel.value, botRules.value))}>
          <Icon name="bot" />
          {t.playWithBots}
        </button>
        <button
          class="accent"
          aria-label={`${levels[botLevel.value]}: ${t.botSetup}`}
          title={t.botSetup}
          onClick={() => (dialog.value = "bots")}
        >
          {levels[botLevel.value]}
          <Icon name="next" />
        </button>
      </div>
      <div class="button-pair">
        <button onClick={() => (dialog.value = "desk")}>
          <Icon name="plus" />
          {t.newDesk}
        </button>
        <button onClick={() => (dialog.value = "code")}>{t.haveCode}</button>
      </div>
      <button class="quiet small start-learn" onClick={() => run(startGuidedHand)}>
        {t.learn}
      </button>
      {dialog.value === "bots" && <BotsDialog close={close} />}
      {dialog.value === "desk" && <NewDeskDialog close={close} />}
      {dialog.value === "code" && <CodeDialog close={close} />}
    </div>
  );
}
