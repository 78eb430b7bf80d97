import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { Refusal } from "../net/messages";
import { Dialog } from "../theme";
import { Trouble } from "./parts";
import { proposed, type Action } from "./proposal";
import { t } from "./strings";

const NEWS_MS = 5000;

export const news = signal("");
let newsTimer: ReturnType<typeof setTimeout> | undefined;

export function ActionDialog({ action }: { action: Action }) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<Refusal | null>(null);
  const close = () => proposed.value === action && (proposed.value = null);

  async function confirm(form: HTMLFormElement) {
    setBusy(true);
    const values = new FormData(form);
    const refusal = await action.run((name) => values.get(name) as string);
    setBusy(false);
    if (refusal) return setError(refusal);
    close();
    news.value = action.done;
    clearTimeout(newsTimer);
    newsTimer = setTimeout(() => (news.value = ""), NEWS_MS);
  }

  return (
    <Dialog title={action.title} onClose={close}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void confirm(event.currentTarget);
        }}
      >
        <p>{action.effect}</p>
        {action.fields}
        <Trouble error={error} />
        <div class="row action-buttons">
          <button type="button" onClick={close}>
            {t.cancel}
          </button>
          <button class={action.grave ? "grave" : "accent"} disabled={busy}>
            {action.verb}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
