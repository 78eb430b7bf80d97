import { useSignal } from "@preact/signals";
import { useId } from "preact/hooks";
import { ignoreComposingEnter } from "../app/ime";
import { plainText } from "../app/plainText";
import { useAction } from "../app/useAction";
import { strings } from "../i18n";
import type { Player, Tournament } from "../protocol.gen";
import { Avatar, Dialog, Icon } from "../theme";
import { act, requestKey } from "./actions";
import { t as shared } from "./strings";
import { namer } from "./words";

const LONGEST_MESSAGE = 200;

const t = strings({
  title: ["You direct this tournament", "你是主办人"],
  start: ["Start the tournament", "开始比赛"],
  pause: ["Pause after this round", "本轮后暂停"],
  hold: ["Pause", "暂停"],
  resume: ["Resume", "继续比赛"],
  held: ["The next round waits until you resume.", "你点“继续比赛”后，下一轮才会开始。"],
  asking: ["Asking to enter", "等待通过"],
  approve: ["Let in", "通过"],
  decline: ["Turn down", "拒绝"],
  entrants: ["Entrants", "选手管理"],
  remove: ["Remove", "移出"],
  removed: ["Removed", "已移出"],
  restore: ["Let back in", "恢复"],
  nobody: ["Nobody has entered yet.", "还没有人报名。"],
  message: ["Say to everyone", "通知所有选手"],
  send: ["Send", "发送"],
  end: ["End now", "结束比赛"],
  endTitle: ["End the tournament now?", "现在结束比赛？"],
  endWhy: [
    "Hands in play are called off, and boards that were not played count 0. It cannot be resumed.",
    "正在打的牌将作废，没打的牌按 0 计。结束后不能再继续。",
  ],
});

interface Props {
  tournament: Tournament;
  reload?: () => void;
}

export function Director({ tournament, reload }: Props) {
  const dialog = useSignal<"entrants" | "end" | null>(null);
  const close = () => (dialog.value = null);
  const [busy, run] = useAction();
  const { id, status, format, paused, stage, round, rounds, pending, removed, standings } = tournament;
  const entrants = standings.map(({ player }) => player);
  const nameOf = namer([...entrants, ...pending, ...removed]);
  const order = (path: string) => () => run(() => act("POST", id, path).then(close).then(reload));
  const list = (players: Player[], ...choices: Choice[]) => (
    <ul class="people">
      {players.map((player) => (
        <Person
          key={player.id}
          player={player}
          name={nameOf(player)}
          choices={player.id === tournament.director?.id ? [] : choices}
          choose={(method) => act(method, id, `entries/${player.id}`).then(reload)}
        />
      ))}
    </ul>
  );
  return (
    <section class="panel stack" aria-label={t.title} aria-busy={busy}>
      <h2>{t.title}</h2>
      {pending.length > 0 && (
        <div>
          <h3>{t.asking}</h3>
          {list(pending, [t.decline, "DELETE"], [t.approve, "PUT"])}
        </div>
      )}
      {status === "open" && (
        <button class="accent big" disabled={!standings.some(({ state }) => state === "in")} onClick={order("start")}>
          <Icon name="play" />
          {t.start}
        </button>
      )}
      {format === "live" && status === "running" && round < rounds && (
        <button class={paused ? "accent" : ""} onClick={order(paused ? "resume" : "pause")}>
          <Icon name={paused ? "play" : "pause"} />
          {paused ? t.resume : stage === "between" ? t.hold : t.pause}
        </button>
      )}
      {paused && <p class="muted aside">{t.held}</p>}
      <Speak id={id} reload={reload} />
      <div class="button-pair">
        <button onClick={() => (dialog.value = "entrants")}>{t.entrants}</button>
        <button class="danger" onClick={() => (dialog.value = "end")}>
          {t.end}
        </button>
      </div>
      {dialog.value === "entrants" && (
        <Dialog title={t.entrants} onClose={close}>
          {entrants.length ? list(entrants, [t.remove, "DELETE"]) : <p class="muted">{t.nobody}</p>}
          {removed.length > 0 && <h3>{t.removed}</h3>}
          {removed.length > 0 && list(removed, [t.restore, "PUT"])}
        </Dialog>
      )}
      {dialog.value === "end" && (
        <Dialog title={t.endTitle} onClose={close}>
          <p>{t.endWhy}</p>
          <div class="button-pair">
            <button class="danger" onClick={order("end")}>
              {t.end}
            </button>
            <button class="primary" onClick={close}>
              {shared.cancel}
            </button>
          </div>
        </Dialog>
      )}
    </section>
  );
}

type Choice = [text: string, method: "PUT" | "DELETE"];

interface PersonProps {
  player: Player;
  name: string;
  choices: Choice[];
  choose: (method: Choice[1]) => Promise<unknown>;
}

function Person({ player, name, choices, choose }: PersonProps) {
  const [, run] = useAction();
  const label = useId();
  return (
    <li>
      <Avatar player={player} />
      <bdi class="grow clip" id={label}>
        {name}
      </bdi>
      {choices.map(([text, method]) => (
        <button
          key={text}
          class={method === "PUT" ? "small accent" : "small danger"}
          aria-describedby={label}
          onClick={() => run(() => choose(method))}
        >
          {text}
        </button>
      ))}
    </li>
  );
}

function Speak({ id, reload }: { id: string; reload?: () => void }) {
  const draft = useSignal("");
  const key = useSignal(requestKey());
  const [, run] = useAction();
  const post = async () => {
    const typed = draft.value;
    const said = await act("POST", id, "messages", { text: plainText(typed), key: key.value });
    // A refused line stays in the field, and keeps its key, since the server may have passed it on.
    if (said.ok) key.value = requestKey();
    if (said.ok && draft.value === typed) draft.value = "";
    reload?.();
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (plainText(draft.value)) run(post);
  };
  return (
    <form class="row" onSubmit={submit}>
      <input
        class="grow"
        aria-label={t.message}
        placeholder={t.message}
        maxLength={LONGEST_MESSAGE}
        autoComplete="off"
        enterKeyHint="send"
        value={draft.value}
        onInput={(event) => (draft.value = event.currentTarget.value)}
        onKeyDown={ignoreComposingEnter}
      />
      <button>{t.send}</button>
    </form>
  );
}
