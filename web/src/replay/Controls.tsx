import { useEffect, useState } from "preact/hooks";
import { Icon } from "../theme";
import { t } from "./strings";

const STEP_MS = 1100;

interface Props {
  step: number;
  last: number;
  /** What just happened, in words. */
  caption: string;
  seek: (step: number) => void;
}

export function Controls({ step, last, caption, seek }: Props) {
  // The step that playing has reached: any other way to a new step pauses it.
  const [reached, setReached] = useState<number | null>(null);
  const playing = reached === step && step < last;
  const playFrom = (to: number) => {
    seek(to);
    setReached(to);
  };
  const toggle = () => (playing ? setReached(null) : playFrom(step === last ? 0 : step + 1));

  useEffect(() => {
    if (!playing) return setReached(null);
    const timer = setTimeout(() => playFrom(step + 1), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, step]);

  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      const to = { ArrowLeft: step - 1, ArrowRight: step + 1 }[event.key];
      const taken = event.target instanceof Element && event.target.closest("input, .dialog");
      if (to === undefined || taken || event.altKey || event.metaKey || event.ctrlKey) return;
      event.preventDefault();
      seek(to);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [step]);

  const button = (label: string, to: number, path: string) => (
    <button type="button" class="round" aria-label={label} aria-disabled={to === step} onClick={() => seek(to)}>
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d={path} />
      </svg>
    </button>
  );
  return (
    <div class="panel replay-controls">
      <p class="replay-caption">
        <span class="clip" aria-live={playing ? "off" : "polite"}>
          {caption}
        </span>
        <span class="muted">{`${step} / ${last}`}</span>
      </p>
      <input
        type="range"
        min={0}
        max={last}
        value={step}
        aria-label={t.position}
        aria-valuetext={`${step} / ${last}`}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <div class="replay-buttons">
        {button(t.first, 0, "M6 5v14M18 5l-7 7 7 7")}
        {button(t.previous, Math.max(step - 1, 0), "M15 5l-7 7 7 7")}
        <button type="button" class="primary round" aria-label={playing ? t.pause : t.play} onClick={toggle}>
          <Icon name={playing ? "pause" : "play"} />
        </button>
        {button(t.next, Math.min(step + 1, last), "M9 5l7 7-7 7")}
        {button(t.last, last, "M18 5v14M6 5l7 7-7 7")}
      </div>
    </div>
  );
}
