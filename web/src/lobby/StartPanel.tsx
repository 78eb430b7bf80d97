import { useSignal } from "@preact/signals";
import { lazy } from "../app/lazy";
import { useAction } from "../app/useAction";
import { modeOf, presetOf } from "../friends/rules";
import { levels } from "../friends/strings";
import { useSite } from "../friends/useInviteLink";
import { startGuidedHand } from "../learn/guided";
import { Icon } from "../theme";
import { botLevel, botRules, playWithBots, sit } from "./actions";
import { NameField } from "./NameField";
import { t } from "./strings";

const BotsDialog = lazy(async () => (await import("./dialogs")).BotsDialog);
const NewDeskDialog = lazy(async () => (await import("./dialogs")).NewDeskDialog);
const CodeDialog = lazy(async () => (await import("./CodeDialog")).CodeDialog);

export function StartPanel() {
  const dialog = useSignal<"bots" | "desk" | "code" | null>(null);
  const close = () => (dialog.value = null);
  const [busy, run] = useAction();
  const quick = useSite()?.quick_options;
  const botMode = presetOf(botRules.value) !== "classic" && modeOf(botRules.value);
  return (
    <div class="panel stack start-panel" aria-busy={busy}>
      <NameField />
      <button class="primary big captioned" aria-describedby="quick-mode" onClick={() => run(() => sit("desk:quick"))}>
        {t.playNow}
        <small id="quick-mode" aria-hidden="true">
          {quick && modeOf(quick)}
        </small>
      </button>
      <div class="split-button">
        <button
          class="accent captioned"
          aria-describedby={botMode ? "bot-mode" : undefined}
          onClick={() => run(() => playWithBots(botLevel.value, botRules.value))}
        >
          <span>
            <Icon name="bot" /> {t.playWithBots}
          </span>
          {botMode && (
            <small id="bot-mode" aria-hidden="true">
              {botMode}
            </small>
          )}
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
