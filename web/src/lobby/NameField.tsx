import { signal } from "@preact/signals";
import { FaceButton } from "../account/FaceButton";
import { ignoreComposingEnter } from "../app/ime";
import { plainText } from "../app/plainText";
import { notify } from "../app/toasts";
import { refusalText } from "../i18n/refusals";
import { api, me } from "../net";
import type { Player } from "../protocol.gen";
import { t } from "./strings";

const draft = signal<string | null>(null);
let saving = Promise.resolve();

/** Saves what was typed, if anything. Leaving the field does so; an action that shows the name waits for it. */
export function nameSaved(): Promise<void> {
  return (saving = saving.then(save));
}

async function save(): Promise<void> {
  const typed = draft.value;
  if (typed === null) return;
  const name = plainText(typed);
  if (name && name !== me.value?.name) {
    const answer = await api<{ player: Player }>("PATCH", "me", { name });
    if (answer.ok) me.value = answer.data.player;
    else notify(answer.error.code === "bad_request" && !answer.error.rule ? t.badName : refusalText(answer.error));
  }
  if (draft.value === typed) draft.value = null;
}

export function NameField({ onEnter }: { onEnter?: () => void }) {
  const player = me.value;
  const submit = (event: Event) => {
    event.preventDefault();
    void nameSaved().then(onEnter);
  };
  return (
    <form class="name-field" onSubmit={submit}>
      {player ? <FaceButton player={player} /> : <span class="avatar vacant" />}
      <label class="field grow">
        {t.yourName}
        <input
          value={draft.value ?? player?.name ?? ""}
          disabled={!player}
          autoComplete="nickname"
          spellcheck={false}
          enterKeyHint="done"
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => (draft.value = event.currentTarget.value)}
          onKeyDown={ignoreComposingEnter}
          onBlur={() => void nameSaved()}
        />
      </label>
    </form>
  );
}
