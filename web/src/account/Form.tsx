import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { lookUp, strings } from "../i18n";
import { refusalText } from "../i18n/refusals";
import type { Ack, Refusal } from "../net";
import { Icon } from "../theme";

const t = strings({ show: ["Show password", "显示密码"] });

/** By the refusal's `rule`. */
const reasons = strings({
  name: ["A name has 1 to 20 characters, at least one of them visible", "昵称需要 1 到 20 个字符，且不能全是空白"],
  username: [
    "A username has 2 to 20 letters, digits, dots, dashes or underscores",
    "用户名需要 2 到 20 个文字、数字、点、横线或下划线",
  ],
  username_taken: ["That username is taken", "这个用户名已经有人用了"],
  password_length: ["A password has 8 to 128 characters", "密码需要 8 到 128 个字符"],
  password_guessable: ["That password is too easy to guess", "这个密码太容易被猜到了"],
  wrong_login: ["The username or password is wrong", "用户名或密码不对"],
  wrong_password: ["That is not your password", "密码不对"],
  spent_link: [
    "This link has been used or has expired. Make a new one on the other device",
    "链接已经用过或已过期，请在原来的设备上重新生成",
  ],
});

interface Props {
  /** The button's text. */
  action: string;
  look?: "primary" | "accent" | "danger";
  /** Gets a reader of the fields by name. The fields keep their text if it is refused. */
  submit: (field: (name: string) => string) => Promise<Ack>;
  children?: ComponentChildren;
}

export function Form({ action, look, submit, children }: Props) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<Refusal | null>(null);

  async function send(event: SubmitEvent) {
    event.preventDefault();
    if (busy) return;
    const fields = new FormData(event.currentTarget as HTMLFormElement);
    setBusy(true);
    setError(null);
    const ack = await submit((name) => String(fields.get(name) ?? ""));
    setBusy(false);
    if (!ack.ok) setError(ack.error);
  }

  return (
    <form class="stack account-form" onSubmit={send}>
      {children}
      {error && (
        <p class="bad" role="alert">
          {lookUp(reasons, error.rule) ?? refusalText(error)}
        </p>
      )}
      <button class={look} aria-disabled={busy}>
        {action}
      </button>
    </form>
  );
}

interface FieldProps {
  label: string;
  name: string;
  /** What a password manager should offer. */
  complete: "nickname" | "username" | "new-password" | "current-password";
  hint?: string;
  value?: string;
}

export function Field({ label, name, complete, hint, value }: FieldProps) {
  const id = useId();
  const [shown, setShown] = useState(false);
  const secret = complete.endsWith("password");
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="account-input">
        <input
          id={id}
          name={name}
          type={(secret && !shown ? "password" : "text") as "text"}
          autocomplete={complete}
          autocapitalize="none"
          spellcheck={false}
          defaultValue={value}
          aria-describedby={hint && `${id}-hint`}
          required
        />
        {secret && (
          <button
            type="button"
            class="quiet round"
            aria-label={t.show}
            aria-pressed={shown}
            onClick={() => setShown(!shown)}
          >
            <Icon name="eye" />
          </button>
        )}
      </div>
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}
