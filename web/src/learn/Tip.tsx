import { useEffect, useState } from "preact/hooks";
import type { State } from "../protocol.gen";
import { hintsFor } from "../table/moves";
import { Icon } from "../theme";
import { guidedDesk, lessonsRead } from "./guided";
import { t } from "./strings";
import { tips } from "./tipText";
import { lessonsFor, tipFor } from "./tips";

const READING_MS = 7000;

/** The bots move faster than anyone reads, so each lesson stays for a while before the turn's own tip shows. */
export function Tip({ state }: { state: State }) {
  const lesson = lessonsFor(state).find((each) => !lessonsRead.value.includes(each));
  const hintPasses = useHintPasses(state);
  const next = () => lesson && (lessonsRead.value = [...lessonsRead.value, lesson]);
  useEffect(() => {
    const timer = setTimeout(next, READING_MS);
    return () => clearTimeout(timer);
  }, [lesson]);
  return (
    <div class="guide" role="note" aria-label={t.guide}>
      <p aria-live="polite">{lesson ? tips[lesson] : tipFor(state, hintPasses)}</p>
      {lesson && (
        <button class="quiet round" aria-label={t.nextTip} title={t.nextTip} onClick={next}>
          <Icon name="next" />
        </button>
      )}
      <button class="quiet round" aria-label={t.endGuide} title={t.endGuide} onClick={() => (guidedDesk.value = null)}>
        <Icon name="close" />
      </button>
    </div>
  );
}

/** Whether Hint would pass on this turn, once that is known. */
function useHintPasses({ turn, you }: State): boolean | null {
  const [known, setKnown] = useState<{ turn: number; passes: boolean } | null>(null);
  const asked = turn?.seat === you && turn.beat ? turn.id : null;
  useEffect(() => {
    if (asked === null) return;
    void hintsFor(asked).plays.then((plays) => plays && setKnown({ turn: asked, passes: !plays[0]?.length }));
  }, [asked]);
  return known?.turn === asked ? known.passes : null;
}
