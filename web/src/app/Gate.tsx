import { useSignal } from "@preact/signals";
import { LogIn } from "../account/SignIn";
import { strings } from "../i18n";
import { refusalText } from "../i18n/refusals";
import { me, type Refusal } from "../net";
import type { Scope } from "../net/token";
import { Admission } from "../site/Admission";
import { host } from "../site/host";
import { HostLinks, HostNotice } from "../site/HostWords";
import { createGuest, passwordWanted, refused, startOver } from "./session";
import { t as shared } from "./strings";
import { useAction } from "./useAction";

const t = strings({
  signedOut: ["This server no longer knows you", "登录已失效"],
  signedOutWhy: [
    "You were logged out, or your guest was removed after a long time away.",
    "你可能已在别处退出登录，或者游客身份因太久未用而被清除。",
  ],
  newGuest: ["Continue as a new guest", "以新游客身份继续"],
  logIn: ["Log in to an account", "登录已有账号"],
  back: ["Back", "返回"],
  banned: ["You are banned from this server", "你已被本服务器封禁"],
  bannedWhy: [
    "Whoever runs it can lift the ban. Your hands and rating are kept, and this page lets you back in by itself.",
    "管理员可以解除封禁。你的牌局记录和等级分都还在，解封后本页会自动恢复。",
  ],
  privateSite: ["This server is private", "这是私人服务器"],
  askHost: ["Ask whoever runs it for the password.", "请向服务器的主人索取口令。"],
  password: ["Site password", "站点口令"],
  wrongPassword: ["That is not the password.", "口令不对。"],
  enter: ["Enter", "进入"],
});

/** Stands in for whatever needs a player, until there is one whom the server accepts. */
export function Gate({ heading: Heading = "h1" }: { heading?: "h1" | "h2" }) {
  const loggingIn = useSignal(false);
  const scope = passwordWanted.value;
  if (!scope && !refused.value) return <p class="loading muted">{shared.loading}</p>;
  if (!scope && refused.value === "banned") {
    return (
      <div class="panel stack" role="alert">
        <Heading>{t.banned}</Heading>
        <p class="muted">{t.bannedWhy}</p>
        <HostLinks />
      </div>
    );
  }
  if (!scope && (refused.value === "account" || refused.value === "approval")) {
    return <Admission wait={refused.value} heading={Heading} />;
  }
  if (loggingIn.value) {
    return (
      <div class="panel stack">
        <Heading>{t.logIn}</Heading>
        <LogIn />
        <button onClick={() => (loggingIn.value = false)}>{t.back}</button>
      </div>
    );
  }
  return (
    <div class="panel stack">
      <Heading>{scope ? (host.value.name ?? t.privateSite) : t.signedOut}</Heading>
      <HostNotice />
      <p class="muted">{scope ? t.askHost : t.signedOutWhy}</p>
      {scope ? (
        <PasswordForm scope={scope} />
      ) : (
        <button class="primary" onClick={() => startOver()}>
          {t.newGuest}
        </button>
      )}
      {me.value || refused.value === "banned" ? (
        <button onClick={() => (passwordWanted.value = null)}>{shared.cancel}</button>
      ) : (
        <button onClick={() => (loggingIn.value = true)}>{t.logIn}</button>
      )}
      <HostLinks />
    </div>
  );
}

function PasswordForm({ scope }: { scope: Scope }) {
  const password = useSignal("");
  const refusal = useSignal<Refusal | null>(null);
  const [busy, run] = useAction();
  const submit = (event: Event) => {
    event.preventDefault();
    run(async () => (refusal.value = await createGuest(scope, password.value)));
  };
  return (
    <form class="stack" onSubmit={submit}>
      <label class="field">
        {t.password}
        <input
          type="password"
          required
          autoFocus
          autoComplete="current-password"
          value={password.value}
          onInput={(event) => (password.value = event.currentTarget.value)}
        />
      </label>
      {refusal.value && (
        <p class="bad" role="alert">
          {refusal.value.code === "forbidden" ? t.wrongPassword : refusalText(refusal.value)}
        </p>
      )}
      <button class="primary" aria-busy={busy}>
        {t.enter}
      </button>
    </form>
  );
}
