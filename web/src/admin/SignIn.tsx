import { useState } from "preact/hooks";
import { api } from "../net/api";
import type { Refusal } from "../net/messages";
import { Segmented } from "../theme";
import { Trouble } from "./parts";
import { keepToken } from "./server";
import { t } from "./strings";

type Field = (name: string) => string;

const WRONG_TOKEN = { code: "unauthorized", rule: "wrong_token", message: "" };

async function asOperator(field: Field): Promise<Refusal | null> {
  const token = field("token").trim();
  if (!/^[!-~]+$/.test(token)) return WRONG_TOKEN; // no header could carry it
  const reply = await api("GET", "admin/nodes", undefined, token);
  if (!reply.ok) return ["unauthorized", "forbidden"].includes(reply.error.code) ? WRONG_TOKEN : reply.error;
  keepToken(token);
  return null;
}

async function asModerator(field: Field): Promise<Refusal | null> {
  const login = { username: field("username"), password: field("password") };
  const session = await api<{ token: string }>("POST", "sessions", login, null);
  if (!session.ok) return session.error;
  const { token } = session.data;
  const reply = await api("GET", "admin/me", undefined, token);
  if (reply.ok) keepToken(token);
  else await api("DELETE", "me/sessions/current", undefined, token);
  return reply.ok ? null : reply.error;
}

export function SignIn({ moderatorFirst }: { moderatorFirst: boolean }) {
  const [moderator, setModerator] = useState(moderatorFirst);
  const [busy, setBusy] = useState(false);
  const [fault, setFault] = useState<Refusal | null>(null);

  async function submit(event: Event) {
    event.preventDefault();
    const values = new FormData(event.currentTarget as HTMLFormElement);
    setBusy(true);
    setFault(await (moderator ? asModerator : asOperator)((name) => values.get(name) as string));
    setBusy(false);
  }

  return (
    <form class="panel stack sign-in" onSubmit={(event) => void submit(event)}>
      <h1>{t.signIn}</h1>
      <Segmented
        label={t.signInAs}
        value={moderator}
        choices={[
          [false, t.operator],
          [true, t.moderator],
        ]}
        onChange={(chosen) => {
          setModerator(chosen);
          setFault(null);
        }}
      />
      {moderator ? (
        <>
          <label class="field">
            {t.username}
            <input name="username" required autoFocus autoComplete="username" autoCapitalize="none" />
          </label>
          <label class="field">
            {t.password}
            <input name="password" type="password" required autoComplete="current-password" />
          </label>
        </>
      ) : (
        <label key="token" class="field">
          {t.token}
          <input name="token" type="password" required autoFocus autoComplete="current-password" />
        </label>
      )}
      <Trouble error={fault} />
      <button class="accent" disabled={busy}>
        {t.signIn}
      </button>
      <p class="muted note">
        {moderator ? t.aboutModerator : t.aboutToken} {!moderator && <code>landlord admin new-token</code>}
      </p>
    </form>
  );
}
