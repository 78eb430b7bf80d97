import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Porch } from "../app/Frame";
import { go } from "../app/route";
import { Splash } from "../app/Splash";
import { notify } from "../app/toasts";
import { useAction } from "../app/useAction";
import { refusalText } from "../i18n/refusals";
import { client, desk, link, send, type Ack, type Refusal } from "../net";
import { LeavingCosts } from "./Leave";
import { t } from "./strings";

/** Where an invite link leads: to a seat if one is free, else to watching. */
export function Join({ id, invite }: { id: string; invite: string | undefined }) {
  const refusal = useSignal<Refusal | null>(null);
  const [, run] = useAction();
  const online = link.value === "online";
  // The address is replaced, so that Back does not join again.
  const onwards = () => go("/", true);

  async function join() {
    refusal.value = null;
    let ack: Ack = await send("desk:join", { desk: id, invite });
    if (!ack.ok && ["desk_full", "wrong_phase"].includes(ack.error.code)) {
      ack = await client.watch({ desk: id, invite });
      if (ack.ok) notify(t.fullSoWatching);
    }
    if (ack.ok || (desk.value?.desk ?? client.expected.value) === id) onwards();
    else refusal.value = ack.error;
  }

  useEffect(() => {
    if (online) void join();
  }, [online]);

  if (!refusal.value) return <Splash />;
  const { code } = refusal.value;
  const seated = code === "already_seated";
  const final = code === "not_found" || code === "forbidden";
  const why = { already_seated: t.elsewhereWhy, not_found: t.noDeskWhy, forbidden: t.keptOut }[code];
  return (
    <Porch>
      <div class="panel stack">
        <h1>{seated ? t.elsewhere : code === "not_found" ? t.noDesk : t.cannotJoin}</h1>
        <p class="muted">{why ?? refusalText(refusal.value)}</p>
        {seated && <LeavingCosts />}
        {!final && (
          <button class="primary" onClick={() => run(() => (seated ? send("desk:leave").then(join) : join()))}>
            {seated ? t.switchDesk : t.retry}
          </button>
        )}
        <button class={final ? "primary" : ""} onClick={onwards}>
          {seated ? t.stay : t.toLobby}
        </button>
      </div>
    </Porch>
  );
}
