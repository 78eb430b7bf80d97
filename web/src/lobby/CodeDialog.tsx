import { useSignal } from "@preact/signals";
import { ignoreComposingEnter } from "../app/ime";
import { go } from "../app/route";
import { useAction } from "../app/useAction";
import { siteLink } from "../friends/address";
import { useSite } from "../friends/useInviteLink";
import { refusalText } from "../i18n/refusals";
import { send } from "../net";
import { Dialog } from "../theme";
import { readInvitation } from "./invitation";
import { nameSaved } from "./NameField";
import { t } from "./strings";

const LONGEST = 5000;

export function CodeDialog({ close }: { close: () => void }) {
  const typed = useSignal("");
  const problem = useSignal<string | null>(null);
  const [, run] = useAction();
  const found = readInvitation(typed.value);
  const ours = [null, useSite()?.url ?? null].map((site) => siteLink(site, location.href, ""));
  // Another server's secret is not for this one to see.
  const foreign = "path" in found && found.site && !ours.includes(`${found.site.href}#`) ? found : null;

  const join = async () => {
    if ("fault" in found) return (problem.value = t[found.fault]);
    await nameSaved();
    if ("path" in found) return go(found.path, true);
    const ack = await send<{ desk: string | null; tournament?: string; invite: string }>("desk:code", found);
    if (ack.ok) go(`/${ack.desk ? `join/${ack.desk}` : `tournament/${ack.tournament}`}/${ack.invite}`, true);
    else problem.value = ack.error.code === "not_found" ? t.wrongCode : refusalText(ack.error);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (!foreign) run(join);
  };
  return (
    <Dialog title={t.haveCode} onClose={close}>
      <form class="stack" onSubmit={submit}>
        <label class="field">
          {t.code}
          <input
            class={typed.value.length > 12 ? "code-input long" : "code-input"}
            inputMode="numeric"
            autoComplete="off"
            autoFocus
            maxLength={LONGEST}
            placeholder="0000 0000"
            value={typed.value}
            onKeyDown={ignoreComposingEnter}
            onInput={(event) => {
              typed.value = event.currentTarget.value;
              problem.value = null;
            }}
          />
        </label>
        {problem.value && (
          <p class="bad" role="alert">
            {problem.value}
          </p>
        )}
        {foreign?.site ? (
          <>
            <p class="code-elsewhere" role="status">
              {t.otherServer(foreign.site.host)}
            </p>
            <a class="button primary" href={`${foreign.site.href}#${foreign.path}`}>
              {t.goThere}
            </a>
          </>
        ) : (
          <button class="primary" disabled={!typed.value.trim()}>
            {t.join}
          </button>
        )}
      </form>
    </Dialog>
  );
}
