import "./tournaments.css";
import { useSignal } from "@preact/signals";
import { useMemo, useState } from "preact/hooks";
import { insist } from "../account/insist";
import { ignoreComposingEnter } from "../app/ime";
import { plainText } from "../app/plainText";
import { go } from "../app/route";
import { useAction } from "../app/useAction";
import { RulesForm } from "../friends/RulesForm";
import { strings } from "../i18n";
import { api, me } from "../net";
import type { Options, Tournament } from "../protocol.gen";
import { Dialog, Segmented } from "../theme";
import { requestKey, whyNot } from "./actions";
import LIMITS from "./limits.json";
import { t as shared } from "./strings";

const HOUR_MS = 3_600_000;
const MINUTES_A_BOARD = 4;

const t = strings({
  title: ["New tournament", "创建比赛"],
  name: ["Name", "比赛名称"],
  suggested: [(name: string) => `${name}'s tournament`, (name: string) => `${name}的比赛`],
  format: ["Format", "赛制"],
  solo: [
    "Each plays alone against two champion bots, whenever they like before the end.",
    "各自对阵两位大师电脑，在截止前随时来打。",
  ],
  live: [
    (minutes: number) => `Everyone plays each other at once, when you start it. Allow about ${minutes} minutes.`,
    (minutes: number) => `由你宣布开始，所有人同时上桌对打。大约需要 ${minutes} 分钟。`,
  ],
  boards: ["Boards", "副数"],
  boardsARound: ["Boards a round", "每轮副数"],
  rounds: ["Rounds", "轮数"],
  end: ["Ends", "截止时间"],
  badEnd: [
    `Choose an end between a minute and ${LIMITS.hours / 24} days from now`,
    `截止时间需要在 1 分钟之后、${LIMITS.hours / 24} 天之内`,
  ],
  admit: ["Who may enter with the link", "拿到链接后谁能报名"],
  anyone: ["Anyone", "所有人"],
  accounts: ["Accounts", "注册账号"],
  approved: ["Those I let in", "需我通过"],
  preview: [
    "Someone could look at the boards first under a second name. To guard against that, let each entrant in yourself.",
    "有人可能先用小号看牌。想防止这一点，请选“需我通过”。",
  ],
  create: ["Create tournament", "创建"],
});

interface Props {
  close: () => void;
  /** The house rules to begin from. */
  rules?: Partial<Options>;
  /** More fields for the request, such as a club's id. */
  extra?: object;
}

/** This time tomorrow, on the hour, as a `datetime-local` field spells it. */
function tomorrow(): string {
  const time = new Date(Date.now() + 25 * HOUR_MS);
  return `${new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 13)}:00`;
}

export function CreateDialog({ close, rules = {}, extra }: Props) {
  const [plan, setPlan] = useState({
    name: "",
    format: "solo" as Tournament["format"],
    boards: 4,
    rounds: 3,
    end: tomorrow(),
    admit: "anyone" as Tournament["admit"],
    options: { ...rules, match: null, rotation: null, hints: true, on_bid_leave: "stand_in" } as Partial<Options>,
  });
  // The same plan sent again, after a reply was lost, gives the tournament that it made the first time.
  const key = useMemo(requestKey, [plan]);
  const problem = useSignal<string | null>(null);
  const [busy, run] = useAction();
  const set = (change: Partial<typeof plan>) => {
    problem.value = null;
    setPlan((old) => ({ ...old, ...change }));
  };
  const { format, boards, admit, options } = plan;
  const live = format === "live";
  const mostRounds = Math.min(LIMITS.rounds, Math.floor(LIMITS.total_boards / boards));
  const rounds = live ? Math.min(plan.rounds, mostRounds) : 1;
  const suggested = t.suggested(me.value?.name ?? "");

  async function create() {
    const hours = (new Date(plan.end).getTime() - Date.now()) / HOUR_MS;
    if (!live && !(hours >= 1 / 60 && hours <= LIMITS.hours)) return void (problem.value = t.badEnd);
    const name = plainText(plan.name) || suggested;
    const body = { name, format, boards, rounds, admit, options, key, ...(!live && { hours }), ...extra };
    const made = await insist(() => api<{ tournament: string; invite: string | null }>("POST", "tournaments", body));
    if (made.ok) go(`/tournament/${made.data.tournament}/${made.data.invite ?? ""}`);
    else problem.value = whyNot(made.error);
  }

  return (
    <Dialog title={t.title} onClose={close}>
      <label class="field">
        {t.name}
        <input
          maxLength={LIMITS.name}
          placeholder={suggested}
          autoComplete="off"
          value={plan.name}
          onInput={(event) => set({ name: event.currentTarget.value })}
          onKeyDown={ignoreComposingEnter}
        />
      </label>
      <Segmented<Tournament["format"]>
        label={t.format}
        value={format}
        choices={[
          ["solo", shared.solo],
          ["live", shared.live],
        ]}
        onChange={(format) => set({ format })}
      />
      <p class="muted aside">{live ? t.live(boards * rounds * MINUTES_A_BOARD) : t.solo}</p>
      <div class="plan-fields">
        <Count
          label={live ? t.boardsARound : t.boards}
          value={boards}
          most={LIMITS.boards}
          onChange={(boards) => set({ boards })}
        />
        {live ? (
          <Count label={t.rounds} value={rounds} most={mostRounds} onChange={(rounds) => set({ rounds })} />
        ) : (
          <label class="field">
            {t.end}
            <input
              type="datetime-local"
              value={plan.end}
              onInput={(event) => set({ end: event.currentTarget.value })}
            />
          </label>
        )}
      </div>
      <Segmented<Tournament["admit"]>
        label={t.admit}
        value={admit}
        choices={(["anyone", "accounts", "approved"] as const).map((who) => [who, t[who]])}
        onChange={(admit) => set({ admit })}
      />
      {!live && admit !== "approved" && <p class="muted aside">{t.preview}</p>}
      <RulesForm options={options} onChange={(options) => set({ options })} duplicate />
      <div class="dialog-foot">
        {problem.value && (
          <p class="bad plan-problem" role="alert">
            {problem.value}
          </p>
        )}
        <button class="primary" aria-busy={busy} onClick={() => run(create)}>
          {t.create}
        </button>
      </div>
    </Dialog>
  );
}

interface CountProps {
  label: string;
  value: number;
  most: number;
  onChange: (value: number) => void;
}

function Count({ label, value, most, onChange }: CountProps) {
  return (
    <label class="field">
      {label}
      <select value={value} onChange={(event) => onChange(Number(event.currentTarget.value))}>
        {Array.from({ length: most }, (_, at) => (
          <option key={at}>{at + 1}</option>
        ))}
      </select>
    </label>
  );
}
