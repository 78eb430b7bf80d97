import "./chat.css";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { ignoreComposingEnter } from "../app/ime";
import { plainText } from "../app/plainText";
import { report } from "../app/toasts";
import { useAction } from "../app/useAction";
import { ReportButton } from "../moderation/ReportButton";
import { desk, me, send } from "../net";
import type { State } from "../protocol.gen";
import { Icon } from "../theme";
import { amongFriends } from "./fourth";
import { seatNames } from "./names";
import { EMOJI, phrases } from "./phrases";
import { t } from "./strings";
import { bubbles, chatOpen, draft, heard, lines, muted, setMuted, unread, wording } from "./talk";

const LONGEST = 200;

export function Chat() {
  const button = useRef<HTMLButtonElement>(null);
  const state = desk.value;
  if (!state) return null;
  const toggle = () => {
    chatOpen.value = !chatOpen.value;
    unread.value = 0;
  };
  return (
    <>
      <button
        ref={button}
        class="glass round counted chat-button"
        aria-label={unread.value ? t.unread(unread.value) : t.chat}
        aria-expanded={chatOpen.value}
        title={t.chat}
        onClick={toggle}
      >
        <Icon name="chat" />
        {unread.value > 0 && <span class="count">{unread.value}</span>}
      </button>
      <span class="sr-only" aria-live="polite">
        {bubbles.value.map((line) => (
          <span key={line.id}>{`${line.name}: ${wording(line)} `}</span>
        ))}
      </span>
      {chatOpen.value && <ChatPanel state={state} />}
    </>
  );
}

/** Not modal: the hand goes on, and a tap on it puts the panel away. */
function ChatPanel({ state }: { state: State }) {
  const panel = useRef<HTMLDivElement>(null);
  const close = () => (chatOpen.value = false);
  useEffect(() => {
    const opener = document.activeElement;
    const outside = ({ target }: Event) =>
      (target as Element).closest(".chat-panel, .chat-button, .tap-guard") ?? close();
    const escape = ({ key, isComposing }: KeyboardEvent) => key === "Escape" && !isComposing && close();
    panel.current?.querySelector("button")?.focus();
    addEventListener("pointerdown", outside, true);
    addEventListener("keydown", escape);
    return () => {
      removeEventListener("pointerdown", outside, true);
      removeEventListener("keydown", escape);
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  }, []);
  const say = (phrase: string) => () => {
    close();
    void report(send("desk:phrase", { phrase }));
  };
  return (
    <div ref={panel} class="panel dialog chat-panel" role="dialog" aria-label={t.chat}>
      <div class="dialog-head">
        <h2>{t.chat}</h2>
        <button class="quiet round" aria-label={t.close} onClick={close}>
          <Icon name="close" />
        </button>
      </div>
      <div class="stack">
        <Log />
        {state.you === null && !amongFriends(state) ? (
          <p class="muted aside">{t.seatsOnly}</p>
        ) : (
          <>
            {(state.quick || state.board?.format === "live") && state.hand ? (
              <p class="muted aside">{t.phrasesOnly}</p>
            ) : (
              <Composer />
            )}
            <div class="chat-emoji">
              {Object.entries(EMOJI).map(([key, emoji]) => (
                <button key={key} class="quiet" onClick={say(key)}>
                  {emoji}
                </button>
              ))}
            </div>
            <div class="chat-phrases">
              {Object.entries(phrases).map(([key, text]) => (
                <button key={key} class="small" onClick={say(key)}>
                  {text}
                </button>
              ))}
            </div>
          </>
        )}
        <Mutes state={state} />
      </div>
    </div>
  );
}

function Log() {
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [lines.value]);
  if (lines.value.length === 0) return null;
  return (
    <div ref={log} class="chat-log" role="log" aria-live="off" aria-label={t.chat} tabIndex={0}>
      {lines.value.map((line) => (
        <p key={line.id}>
          <bdi>{line.name}</bdi> <bdi>{wording(line)}</bdi>
        </p>
      ))}
    </div>
  );
}

function Composer() {
  const [, run] = useAction();
  const post = async () => {
    const typed = draft.value;
    // A refused line stays in the field.
    if ((await report(send("desk:chat", { text: plainText(typed).replace(/\s+/g, " ") }))).ok && draft.value === typed)
      draft.value = "";
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (plainText(draft.value)) run(post);
  };
  return (
    <form class="chat-form" onSubmit={submit}>
      <input
        class="grow"
        aria-label={t.message}
        placeholder={t.message}
        maxLength={LONGEST}
        autoComplete="off"
        enterKeyHint="send"
        value={draft.value}
        onInput={(event) => (draft.value = event.currentTarget.value)}
        onKeyDown={ignoreComposingEnter}
      />
      <button class="accent">{t.send}</button>
    </form>
  );
}

function Mutes({ state }: { state: State }) {
  const names = seatNames(state);
  const seated = state.seats.flatMap((seat, at) => (seat ? [{ player: seat.player, name: names[at] }] : []));
  // Whoever has spoken is listed too, so that a watcher, or someone who has left, can be reported.
  const everyone = new Map([...seated, ...heard.value, ...seated].map((each) => [each.player.id, each]));
  const others = [...everyone.values()].filter(({ player }) => !player.bot && player.id !== me.value?.id);
  return (
    <div class="chat-mutes">
      {others.map(({ player, name }) => (
        <div key={player.id}>
          <label>
            <input
              type="checkbox"
              checked={muted.value.includes(player.id)}
              onChange={(event) => setMuted(player.id, event.currentTarget.checked)}
            />
            <span class="clip">
              {t.mute} <bdi>{name}</bdi>
            </span>
          </label>
          <ReportButton player={player} />
        </div>
      ))}
    </div>
  );
}
