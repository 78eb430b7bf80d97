import { useSignal } from "@preact/signals";
import { useAction } from "../app/useAction";
import { HouseRulesForm } from "../friends/HouseRules";
import { LEVELS, levelNotes, levels } from "../friends/strings";
import { Dialog, Segmented } from "../theme";
import { botLevel, botRules, deskRules, playWithBots, sit } from "./actions";
import { t } from "./strings";

interface Props {
  close: () => void;
}

export function BotsDialog({ close }: Props) {
  const [, run] = useAction();
  return (
    <Dialog title={t.playWithBots} onClose={close}>
      <Segmented
        label={t.botLevel}
        value={botLevel.value}
        choices={LEVELS.map((level) => [level, levels[level]] as const)}
        onChange={(level) => (botLevel.value = level)}
      />
      <p class="muted aside">{levelNotes[botLevel.value]}</p>
      <HouseRulesForm options={botRules.value} onChange={(options) => (botRules.value = options)} alone />
      <div class="dialog-foot">
        <button class="primary" onClick={() => run(() => playWithBots(botLevel.value, botRules.value))}>
          {t.start}
        </button>
      </div>
    </Dialog>
  );
}

export function NewDeskDialog({ close }: Props) {
  const hidden = useSignal(true);
  const [, run] = useAction();
  const options = hidden.value ? deskRules.value : { ...deskRules.value, rotation: null };
  const create = () => sit("desk:create", { private: hidden.value, options }).then(close);
  return (
    <Dialog title={t.newDesk} onClose={close}>
      <Segmented
        label={t.who}
        value={hidden.value}
        choices={[
          [true, t.invited],
          [false, t.anyone],
        ]}
        onChange={(choice) => (hidden.value = choice)}
      />
      <HouseRulesForm options={options} onChange={(chosen) => (deskRules.value = chosen)} rotation={hidden.value} />
      <div class="dialog-foot">
        <button class="primary" onClick={() => run(create)}>
          {t.create}
        </button>
      </div>
    </Dialog>
  );
}
