/** What each line of the account page opens. */
import { plainText } from "../app/plainText";
import { go } from "../app/route";
import { forgetNotes, startOver } from "../app/session";
import { notify } from "../app/toasts";
import { strings } from "../i18n";
import { api, me, token, type Ack } from "../net";
import type { Account, Player } from "../protocol.gen";
import { Dialog } from "../theme";
import { Field, Form } from "./Form";
import { insist } from "./insist";
import { LinkDialog } from "./LinkDialog";
import { useAnswer } from "./loading";

export const titles = strings({
  rename: ["Change name", "修改昵称"],
  transfer: ["Play on another device", "换一台设备玩"],
  password: ["Change password", "修改密码"],
  logOut: ["Log out", "退出登录"],
  logOutOthers: ["Log out everywhere else", "退出其他所有设备"],
  download: ["Download my data", "下载我的数据"],
  erase: ["Delete my data", "删除我的数据"],
});

const t = strings({
  name: ["Name", "昵称"],
  save: ["Save", "保存"],
  transfer: [
    "Scan or open this on your other device. It works once, within ten minutes. Whoever opens it becomes you, so show it to nobody.",
    "用另一台设备扫码或打开链接。十分钟内有效，只能用一次。谁打开谁就能以你的身份登录，请勿外传。",
  ],
  current: ["Current password", "当前密码"],
  next: ["New password", "新密码"],
  nextHint: ["8 characters or more. Your other devices will be logged out.", "至少 8 个字符。其他设备会退出登录。"],
  changed: ["Your password is changed", "密码已修改"],
  logOut: [
    "This browser will carry on as a new guest. Log in again at any time.",
    "本浏览器会变成一位新游客，你随时可以重新登录。",
  ],
  logOutOthers: [
    "Every other browser and device is logged out at once. This one stays.",
    "其他所有浏览器和设备会立即退出登录，本浏览器不受影响。",
  ],
  loggedOut: ["Your other devices are logged out", "其他设备已退出登录"],
  erase: [
    "Your account, rating and history go for good. The hands stay for those you played with, without your name. If anyone has reported you, the report stays until it is closed, for 30 days at most. This cannot be undone.",
    "你的账号、等级分和牌局记录将被永久删除。和你同桌的人仍能回放那些牌局，但看不到你的昵称。如有针对你的举报尚未处理，会保留到处理完为止，最长 30 天。此操作无法撤销。",
  ],
  password: ["Password", "密码"],
  forGood: ["Delete for good", "永久删除"],
  erased: ["Your data is deleted", "你的数据已删除"],
});

interface Props {
  player: Player;
  account: Account;
  close: () => void;
}

async function then<T>(answer: Promise<Ack<T>>, act: (ack: T) => void): Promise<Ack> {
  const ack = await answer;
  if (ack.ok) act(ack);
  return ack;
}

function closing(close: () => void, text: string) {
  return () => {
    close();
    notify(text);
  };
}

/** Sends a request that ends this token. A dead token may mean that an earlier try got through, which `done` tells. */
async function leave(player: Player, ask: (bearer: string | null) => Promise<Ack>, done: () => Promise<boolean>) {
  const ending = token();
  const ack = await insist(() => ask(ending));
  if (!ack.ok && !(ack.error.code === "unauthorized" && (await done()))) return ack;
  startOver(ending);
  forgetNotes(player.id);
  go("/");
  return { ok: true } as const;
}

function Rename({ player, close }: Props) {
  async function submit(field: (name: string) => string): Promise<Ack> {
    const ack = await insist(() => api<{ player: Player }>("PATCH", "me", { name: plainText(field("name")) }));
    if (!ack.ok) return ack.error.code === "bad_request" ? { ok: false, error: { rule: "name", ...ack.error } } : ack;
    me.value = ack.data.player;
    close();
    return ack;
  }
  return (
    <Dialog title={titles.rename} onClose={close}>
      <Form action={t.save} look="primary" submit={submit}>
        <Field label={t.name} name="name" complete="nickname" value={player.name} />
      </Form>
    </Dialog>
  );
}

function Transfer({ close }: Props) {
  const reply = useAnswer("once", () => api<{ secret: string }>("POST", "me/transfer"));
  const path = { ...reply, data: reply.data && `transfer/${reply.data.secret}` };
  return <LinkDialog title={titles.transfer} text={t.transfer} path={path} onClose={close} />;
}

function Password({ account, close }: Props) {
  const submit = (field: (name: string) => string) =>
    then(
      insist(() => api("PUT", "me/password", { current: field("current"), password: field("next") })),
      closing(close, t.changed),
    );
  return (
    <Dialog title={titles.password} onClose={close}>
      <Form action={t.save} look="primary" submit={submit}>
        {/* Tells a password manager whose password this is. */}
        <input hidden readOnly autocomplete="username" value={account.username ?? ""} />
        <Field label={t.current} name="current" complete="current-password" />
        <Field label={t.next} name="next" complete="new-password" hint={t.nextHint} />
      </Form>
    </Dialog>
  );
}

function LogOut({ player, close }: Props) {
  const submit = () =>
    leave(
      player,
      (bearer) => api("DELETE", "me/sessions/current", undefined, bearer),
      async () => true,
    );
  return (
    <Dialog title={titles.logOut} onClose={close}>
      <p>{t.logOut}</p>
      <Form action={titles.logOut} look="primary" submit={submit} />
    </Dialog>
  );
}

function LogOutOthers({ close }: Props) {
  const submit = () =>
    then(
      insist(() => api("DELETE", "me/sessions/others")),
      closing(close, t.loggedOut),
    );
  return (
    <Dialog title={titles.logOutOthers} onClose={close}>
      <p>{t.logOutOthers}</p>
      <Form action={titles.logOutOthers} look="primary" submit={submit} />
    </Dialog>
  );
}

function Erase({ player, account, close }: Props) {
  async function isGone() {
    const profile = await insist(() => api("GET", `players/${player.id}`));
    return !profile.ok && profile.error.code === "not_found";
  }
  const submit = (field: (name: string) => string) =>
    then(
      leave(player, (bearer) => api("POST", "me/deletion", { password: field("password") }, bearer), isGone),
      () => notify(t.erased),
    );
  return (
    <Dialog title={titles.erase} onClose={close}>
      <p>{t.erase}</p>
      <Form action={t.forGood} look="danger" submit={submit}>
        {account.username !== null && <Field label={t.password} name="password" complete="current-password" />}
      </Form>
    </Dialog>
  );
}

export const dialogs = {
  rename: Rename,
  transfer: Transfer,
  password: Password,
  logOut: LogOut,
  logOutOthers: LogOutOthers,
  erase: Erase,
};
