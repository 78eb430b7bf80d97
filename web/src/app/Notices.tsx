import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { isolated, lookUp } from "../i18n";
import { link, onMessage } from "../net";
import { Icon } from "../theme";
import { useRootLength } from "./root";
import { goneBecause, t } from "./strings";
import { notify, toast } from "./toasts";
import { useBox } from "./useBox";
import "./overlays.css";

const announcement = signal<string | null>(null);
// A live round that began while the player was in a hand elsewhere.
const awaitedIn = signal<string | null>(null);

// Whose seat this tab last showed: a `hello` for them with no desk means that it was lost while they were away.
let seated: string | undefined;
// The desks of a tournament close as a matter of course, which is no news.
let atBoard = false;

onMessage("announcement", ({ text }) => (announcement.value = text));
onMessage("tournament:message", ({ name, text }) => (announcement.value = `${isolated(name)} · ${text}`));
onMessage("tournament:waiting", ({ tournament }) => (awaitedIn.value = tournament));
onMessage("desk:state", ({ you, seats, board }) => {
  atBoard = Boolean(board);
  if (board?.format === "live") awaitedIn.value = null;
  seated = board ? undefined : seats[you ?? -1]?.player.id;
});
onMessage("desk:gone", ({ reason }) => {
  const why = lookUp(goneBecause, reason);
  seated = undefined;
  if (why && !atBoard) notify(why);
});
onMessage("hello", (hello) => {
  if (!hello.desk && seated === hello.player.id) notify(goneBecause.away);
  seated = undefined;
});

/** The strip above every screen and dialog: the state of the connection, the latest toast and the operator's word. */
export function Notices({ children }: { children: ComponentChildren }) {
  const strip = useRef<HTMLDivElement>(null);
  useRootLength("--notices", useBox(strip).height);
  return (
    <div ref={strip} class="notices">
      <div role="status">
        {link.value === "reconnecting" && (
          <p class="notice warning" data-banner="reconnecting">
            <span class="spinner" />
            {t.reconnecting}
          </p>
        )}
        {link.value === "unsupported_protocol" && (
          <p class="notice warning">
            {t.outdated}
            <button class="small" onClick={() => location.reload()}>
              {t.reload}
            </button>
          </p>
        )}
        {awaitedIn.value && (
          <p class="notice warning">
            <a class="button small" href={`#/tournament/${awaitedIn.value}`} onClick={() => (awaitedIn.value = null)}>
              {t.deskWaits}
            </a>
          </p>
        )}
        {toast.value && <Message kind="toast" text={toast.value.text} close={() => (toast.value = null)} />}
        {announcement.value !== null && (
          <Message kind="announcement" text={announcement.value} close={() => (announcement.value = null)} />
        )}
      </div>
      <div class="notices-floating">{children}</div>
    </div>
  );
}

function Message({ kind, text, close }: { kind: "toast" | "announcement"; text: string; close: () => void }) {
  return (
    <p class={`notice ${kind}`}>
      <bdi tabIndex={kind === "announcement" ? 0 : undefined}>{text}</bdi>
      <button class="quiet round" aria-label={t.dismiss} onClick={close}>
        <Icon name="close" />
      </button>
    </p>
  );
}
