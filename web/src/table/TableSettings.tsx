import type { Signal } from "@preact/signals";
import { strings } from "../i18n";
import { Switch } from "../theme";
import { autoPassOn, completionOn, counterOn, soundOn, voiceOn } from "./preferences";
import { t as table } from "./strings";

const t = strings({
  sound: ["Sounds", "音效"],
  voice: ["Speak plays and phrases", "语音报牌"],
  counter: ["Card counter", "记牌器"],
  completion: ["Complete my selection", "智能选牌"],
  autoPass: ["Pass for me when nothing beats the table", "要不起时自动不出"],
});

const row = (label: string, setting: Signal<boolean>) => (
  <Switch label={label} checked={setting.value} onChange={(on) => (setting.value = on)} />
);

export function TableSettings() {
  return (
    <div>
      {row(t.sound, soundOn)}
      {"speechSynthesis" in window && row(t.voice, voiceOn)}
      {row(t.counter, counterOn)}
      {row(t.completion, completionOn)}
      {row(t.autoPass, autoPassOn)}
      <p class="muted keys-help">{table.keys}</p>
    </div>
  );
}
