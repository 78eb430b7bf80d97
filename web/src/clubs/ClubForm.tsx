import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { insist } from "../account/insist";
import { ignoreComposingEnter } from "../app/ime";
import { plainText } from "../app/plainText";
import { useAction } from "../app/useAction";
import { HouseRulesForm } from "../friends/HouseRules";
import { strings } from "../i18n";
import type { Ack, Refusal } from "../net";
import type { Options } from "../protocol.gen";
import { clubRefusalText, t } from "./strings";

const own = strings({
  badName: ["A name has 1 to 20 characters, at least one of them visible", "名称需要 1 到 20 个字符，且不能全是空白"],
});

export interface Draft {
  name: string;
  options: Partial<Options>;
}

interface Props {
  initial: Draft;
  action: string;
  /** It is called again if its reply is lost. */
  submit: (draft: Draft) => Promise<Ack>;
  children?: ComponentChildren;
}

/** A club's name and house rules. What was typed stays if it is refused. */
export function ClubForm({ initial, action, submit, children }: Props) {
  const [name, setName] = useState(initial.name);
  const [options, setOptions] = useState(initial.options);
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  const [busy, run] = useAction();
  const send = (event: Event) => {
    event.preventDefault();
    run(async () => {
      const ack = await insist(() => submit({ name: plainText(name), options }));
      setRefusal(ack.ok ? null : ack.error);
    });
  };
  return (
    <>
      <form onSubmit={send}>
        <label class="field">
          {t.name}
          <input
            value={name}
            autoComplete="off"
            enterKeyHint="done"
            onInput={(event) => setName(event.currentTarget.value)}
            onKeyDown={ignoreComposingEnter}
          />
        </label>
      </form>
      <HouseRulesForm options={options} onChange={setOptions} rotation />
      {children}
      <div class="dialog-foot club-foot">
        {refusal && (
          <p class="bad" role="alert">
            {refusal.code === "bad_request" && !refusal.rule ? own.badName : clubRefusalText(refusal)}
          </p>
        )}
        <button class="primary" aria-busy={busy} onClick={send}>
          {action}
        </button>
      </div>
    </>
  );
}
