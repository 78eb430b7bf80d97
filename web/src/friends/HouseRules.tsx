import "./friends.css";
import type { Goal, Options } from "../protocol.gen";
import { Segmented, Switch } from "../theme";
import { DEFAULT_RULES } from "./rules";
import { t } from "./strings";

const RELAXED_SECONDS = 120;
const CAPS = [32, 128, 512];
const LONGEST_MATCH = 100;
const FIRST_GOAL = { hands: { hands: 6 }, wins: { wins: 3 }, none: null };

interface Props {
  options: Partial<Options>;
  onChange: (options: Options) => void;
  /** A game with bots, where nobody else can leave. */
  alone?: boolean;
}

export function HouseRulesForm({ options, onChange, alone }: Props) {
  const rules = { ...DEFAULT_RULES, ...options };
  const set = (change: Partial<Options>) => onChange({ ...rules, ...change });
  const goal = rules.match?.hands ? "hands" : rules.match?.wins ? "wins" : "none";
  return (
    <>
      <Segmented<Options["bidding"]>
        label={t.bidding}
        value={rules.bidding}
        choices={[
          ["points", t.points],
          ["rob", t.rob],
        ]}
        onChange={(bidding) => set({ bidding })}
      />
      <Segmented<keyof typeof FIRST_GOAL>
        label={t.length}
        value={goal}
        choices={[
          ["none", t.endless],
          ["hands", t.byHands],
          ["wins", t.byWins],
        ]}
        onChange={(kind) => set({ match: FIRST_GOAL[kind] })}
      />
      {goal !== "none" && (
        <GoalCount kind={goal} count={rules.match?.[goal] ?? 1} onChange={(match) => set({ match })} />
      )}
      <Segmented<number | null>
        label={t.clock}
        value={rules.clock}
        choices={[
          [10, t.seconds(10)],
          [null, t.standard],
          [RELAXED_SECONDS, t.relaxed],
        ]}
        onChange={(clock) => set({ clock })}
      />
      <Segmented<number | null>
        label={t.cap}
        value={rules.cap}
        choices={[[null, t.noCap], ...CAPS.map((cap) => [cap, String(cap)] as const)]}
        onChange={(cap) => set({ cap })}
      />
      <div>
        <Switch label={t.doubling} checked={rules.doubling} onChange={(doubling) => set({ doubling })} />
        <Switch label={t.hints} checked={rules.hints} onChange={(hints) => set({ hints })} />
        <Switch label={t.counter} checked={rules.counter} onChange={(counter) => set({ counter })} />
        {!alone && (
          <Switch
            label={t.voiding}
            checked={rules.on_bid_leave === "void"}
            onChange={(on) => set({ on_bid_leave: on ? "void" : "stand_in" })}
          />
        )}
      </div>
    </>
  );
}

function GoalCount({ kind, count, onChange }: { kind: keyof Goal; count: number; onChange: (goal: Goal) => void }) {
  const set = (to: number) => onChange({ [kind]: Math.min(LONGEST_MATCH, Math.max(1, Math.round(to) || 1)) });
  return (
    <div class="row stepper">
      <label class="grow" for="match-goal">
        {kind === "hands" ? t.handCount : t.winCount}
      </label>
      <button class="round" aria-label={t.fewer} onClick={() => set(count - 1)}>
        −
      </button>
      <input
        id="match-goal"
        type="number"
        min={1}
        max={LONGEST_MATCH}
        value={count}
        onChange={(event) => set(event.currentTarget.valueAsNumber)}
      />
      <button class="round" aria-label={t.more} onClick={() => set(count + 1)}>
        +
      </button>
    </div>
  );
}
