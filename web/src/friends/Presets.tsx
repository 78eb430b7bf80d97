import "./presets.css";
import { CardRow } from "../cards";
import { strings } from "../i18n";
import type { Options } from "../protocol.gen";
import { DEFAULT_RULES, MODES, presetOf, PRESETS, type Preset } from "./rules";
import { modeNames } from "./strings";

const t = strings({
  mode: ["Mode", "模式"],
  classic: ["The usual game", "最常见的玩法"],
  wild: ["One rank fills any gap", "癞子可以当任意牌"],
  no_shuffle: ["Bombs in most hands", "炸弹满天飞"],
  high_stakes: ["Rob, open hands, ×4", "抢地主、明牌、超级加倍"],
});

const EMBLEMS: Record<Preset, string[]> = {
  classic: ["AS", "KH"],
  wild: ["8S", "7H"],
  no_shuffle: ["9S", "9H", "9C", "9D"],
  high_stakes: ["BJ", "RJ"],
};

/** Undoes the old preset and every mode, and keeps the rules that were chosen beside them. */
export function withPreset(rules: Options, preset: Preset): Options {
  const undone = [...MODES, ...Object.keys(PRESETS[presetOf(rules) ?? "classic"])] as (keyof Options)[];
  const defaults = Object.fromEntries(undone.map((key) => [key, DEFAULT_RULES[key]]));
  return { ...rules, ...defaults, doubling: rules.doubling && !rules.super_double, ...PRESETS[preset] };
}

export function Presets({ rules, onChange }: { rules: Options; onChange: (rules: Options) => void }) {
  return (
    <div class="presets" role="group" aria-label={t.mode}>
      {(Object.keys(PRESETS) as Preset[]).map((name) => (
        <button
          key={name}
          type="button"
          aria-describedby={`preset-${name}`}
          aria-pressed={presetOf(rules) === name}
          onClick={() => onChange(withPreset(rules, name))}
        >
          <span class="preset-emblem" aria-hidden="true">
            <CardRow cards={EMBLEMS[name]} wild={name === "wild" ? "7" : null} />
          </span>
          <b>{modeNames[name]}</b>
          <small id={`preset-${name}`} aria-hidden="true">
            {t[name]}
          </small>
        </button>
      ))}
    </div>
  );
}
