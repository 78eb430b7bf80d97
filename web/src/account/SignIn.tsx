import { useState } from "preact/hooks";
import { go, route } from "../app/route";
import { become, refused } from "../app/session";
import { notify } from "../app/toasts";
import { strings } from "../i18n";
import { api, token, type Ack } from "../net";
import { storedToken } from "../net/token";
import type { Account, HandSummary, Player } from "../protocol.gen";
import { Segmented } from "../theme";
import "./account.css";
import { Field, Form } from "./Form";
import { inDoubt, insist } from "./insist";
import { useAnswer } from "./loading";
import { t as shared } from "./strings";

const t = strings({
  guest: ["You are playing as a guest", "你现在是游客"],
  create: ["Create account", "注册账号"],
  newHere: ["I am new", "我是新玩家"],
  returning: ["I have an account", "我已有账号"],
  logIn: ["Log in", "登录"],
  why: [
    "Add a username and password to keep your hands and rating, and to log in on any device.",
    "设置用户名和密码，牌局记录和等级分都会保留，还能在任何设备上登录。",
  ],
  username: ["Username", "用户名"],
  password: ["Password", "密码"],
  passwordHint: ["8 characters or more", "至少 8 个字符"],
  forgotten: [
    "There is no email. If you forget your password, whoever runs this server can reset it.",
    "不需要邮箱。忘记密码时，请找服务器的管理员重置。",
  ],
  leftBehind: [
    "This browser's guest has played hands. They stay with the guest, whom this browser will forget.",
    "本浏览器的游客已有牌局记录。这些记录不会转过去，本浏览器也不再记得这位游客。",
  ],
  created: ["Your account is ready", "注册成功"],
  welcome: [(name: string) => `Welcome back, ${name}`, (name: string) => `欢迎回来，${name}`],
});

/** Trades a password or a link's secret for a token. A page that was only for logging in gives way to the lobby. */
export async function enter(path: "sessions" | "transfers", proof: object): Promise<Ack> {
  const ack = await api<{ player: Player; token: string }>("POST", path, proof);
  if (ack.ok) {
    become(ack.data.token);
    notify(t.welcome(ack.data.player.name));
    if (["account", "transfer"].includes(route.value[0] ?? "")) go("/", true);
  }
  return ack;
}

/** Warns before this browser forgets a guest with a history, who may be newer than the player of this tab. */
export function LeftBehind() {
  const dead = refused.value === "banned" || refused.value === "unknown";
  const replaced = dead && storedToken() === token() ? null : storedToken();
  const account = useAnswer(replaced, () => api<Account>("GET", "me/account", undefined, replaced)).data;
  const history = useAnswer(replaced, () =>
    api<{ hands: HandSummary[] }>("GET", "me/hands?limit=1", undefined, replaced),
  ).data;
  return account?.username === null && history?.hands.length ? <p class="account-warning">{t.leftBehind}</p> : null;
}

/** The form that logs in. */
export function LogIn() {
  return <Credentials returning send={(login) => enter("sessions", login)} />;
}

/** Lets a guest add an account, or log in to one. Where one is `required`, nobody plays as a guest. */
export function SignIn({ onCreated, required }: { onCreated?: () => void; required?: boolean }) {
  const [returning, setReturning] = useState(false);

  async function create(login: object): Promise<Ack> {
    const ack = await api("POST", "me/account", login);
    // A reply may have been lost, to this try or to one before it. The account itself tells.
    if (inDoubt(ack) || (!ack.ok && ack.error.code === "forbidden")) {
      const truth = await insist(() => api<Account>("GET", "me/account"));
      if (!truth.ok || truth.data.username === null) return ack;
    } else if (!ack.ok) {
      return ack;
    }
    notify(t.created);
    onCreated?.();
    return { ok: true };
  }

  const choices = [
    [false, t.newHere],
    [true, t.returning],
  ] as const;
  return (
    <section class="panel stack">
      <Segmented
        label={required ? shared.account : t.guest}
        value={returning}
        choices={choices}
        onChange={setReturning}
      />
      {!returning && !required && <p>{t.why}</p>}
      <Credentials returning={returning} send={returning ? (login) => enter("sessions", login) : create} />
    </section>
  );
}

function Credentials({ returning, send }: { returning: boolean; send: (login: object) => Promise<Ack> }) {
  const submit = (field: (name: string) => string) =>
    send({ username: field("username"), password: field("password") });
  return (
    <>
      {returning && <LeftBehind />}
      <Form action={returning ? t.logIn : t.create} look="primary" submit={submit}>
        <Field label={t.username} name="username" complete="username" />
        <Field
          label={t.password}
          name="password"
          complete={returning ? "current-password" : "new-password"}
          hint={returning ? undefined : t.passwordHint}
        />
      </Form>
      <small class="muted">{t.forgotten}</small>
    </>
  );
}
