import "./friends.css";
import { useState } from "preact/hooks";
import { strings } from "../i18n";
import type { Goal, Options } from "../protocol.gen";
import { Icon, Segmented, Switch } from "../theme";
import { Presets } from "./Presets";
import { DEFAULT_RULES, describeRules } from "./rules";
import { modeNames, t as shared } from "./strings";

const t = strings({
  moreRules: ["More rules", "更多设置"],
  wild: ["Wild cards", "癞子"],
  noDoubling: ["Off", "不加倍"],
  double: ["Double", "加倍"],
  bidding: ["Bidding", "叫地主方式"],
  points: ["Points", "叫分"],
  cap: ["Cap for each peasant", "每位农民封顶"],
  noCap: ["None", "不封顶"],
  hints: ["Hints", "出牌提示"],
  counter: ["Card counter", "记牌器"],
  voiding: ["Void the hand if someone leaves while bidding", "叫地主时有人离开则本局作废"],
  fourth: ["With a fourth person", "第四个人来了"],
  waits: ["They wait", "等空位"],
  length: ["Match", "赛制"],
  endless: ["None", "不限局数"],
  byHands: ["By hands", "固定局数"],
  byWins: ["By wins", "先胜几局"],
  handCount: ["Number of hands", "局数"],
  winCount: ["Wins needed", "胜局数"],
  fewer: ["Fewer", "减少"],
  more: ["More", "增加"],
  clock: ["Clock", "每手限时"],
  standard: ["Standard", "标准"],
  relaxed: ["Relaxed", "悠闲"],
  seconds: [(s: number) => `${s} s`, (s: number) => `${s} 秒`],
});

const RELAXED_SECONDS = 120;
const CAPS = [32, 128, 512];
const LONGEST_MATCH = 100;
const FIRST_GOAL = { hands: { hands: 6 }, wins: { wins: 3 }, none: null };

interface Props {
  options: Partial<Options>;
  onChange: (options: Options) => void;
  /** A game with bots, where nobody else can leave. */
  alone?: boolean;
  /** A tournament's boards, which have no match, no hints and no void hands. */
  duplicate?: boolean;
  /** A private desk or a club, where people may queue for a seat. */
  rotation?: boolean;
}

/** The presets and the match, with the single rules folded away beneath. */
export function RulesForm({ options, onChange, alone, duplicate, rotation }: Props) {
  const [unfolded, setUnfolded] = useState(false);
  const rules = { ...DEFAULT_RULES, ...options };
  const set = (change: Partial<Options>) => onChange({ ...rules, ...change });
  const goal = rules.match?.hands ? "hands" : rules.match?.wins ? "wins" : "none";
  return (
    <>
      <Presets rules={rules} onChange={onChange} />
      {!duplicate && (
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
      )}
      {goal !== "none" && (
        <GoalCount kind={goal} count={rules.match?.[goal] ?? 1} onChange={(match) => set({ match })} />
      )}
      {rotation && (
        <Segmented<Options["rotation"]>
          label={t.fourth}
          value={rules.rotation}
          choices={[
            [null, t.waits],
            ["in_turn", shared.in_turn],
            ["loser", shared.loser],
          ]}
          onChange={(chosen) => set({ rotation: chosen })}
        />
      )}
      <button
        type="button"
        class="quiet more-rules"
        aria-describedby="rules-chosen"
        aria-expanded={unfolded}
        onClick={() => setUnfolded(!unfolded)}
      >
        <span>
          {t.moreRules}
          <small id="rules-chosen" aria-hidden="true">
            {describeRules({ ...rules, match: null, rotation: null }).join(" · ")}
          </small>
        </span>
        <Icon name="next" />
      </button>
      {unfolded && <SingleRules rules={rules} set={set} alone={alone} duplicate={duplicate} />}
    </>
  );
}

function SingleRules({
  rules,
  set,
  alone,
  duplicate,
}: Pick<Props, "alone" | "duplicate"> & {
  rules: Options;
  set: (change: Partial<Options>) => void;
}) {
  return (
    <>
      <Segmented<Options["bidding"]>
        label={t.bidding}
        value={rules.bidding}
        choices={[
          ["points", t.points],
          ["rob", shared.rob],
        ]}
        onChange={(bidding) => set({ bidding })}
      />
      <Segmented<number>
        label={shared.doubling}
        value={rules.super_double ? 4 : rules.doubling ? 2 : 1}
        choices={[
          [1, t.noDoubling],
          [2, t.double],
          [4, modeNames.super_double],
        ]}
        onChange={(most) => set({ doubling: most > 1, super_double: most > 2 })}
      />
      <Segmented<number | null>
        label={t.cap}
        value={rules.cap}
        choices={[[null, t.noCap], ...CAPS.map((cap) => [cap, String(cap)] as const)]}
        onChange={(cap) => set({ cap })}
      />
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
      <div>
        {(["wild", "no_shuffle", "open_hands"] as const).map((mode) => (
          <Switch
            key={mode}
            label={mode === "wild" ? t.wild : modeNames[mode]}
            checked={rules[mode]}
            onChange={(on) => set({ [mode]: on })}
          />
        ))}
        {!duplicate && <Switch label={t.hints} checked={rules.hints} onChange={(hints) => set({ hints })} />}
        <Switch label={t.counter} checked={rules.counter} onChange={(counter) => set({ counter })} />
        {!alone && !duplicate && (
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
