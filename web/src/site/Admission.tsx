import { useState } from "preact/hooks";
import { dialogs, titles } from "../account/dialogs";
import { downloadMyData } from "../account/download";
import { useAnswer } from "../account/loading";
import { SignIn } from "../account/SignIn";
import { explainRefusal } from "../app/session";
import { report } from "../app/toasts";
import { strings } from "../i18n";
import { api, token } from "../net";
import type { Account, Player } from "../protocol.gen";
import "./admission.css";
import { host, siteName } from "./host";
import { HostLinks, HostNotice } from "./HostWords";

const t = strings({
  needsAccount: ["You need an account to play here.", "本站需要账号才能游玩。"],
  needsApproval: [
    "You need an account to play here, and the host approves each one.",
    "本站需要账号才能游玩，注册后须经站长批准。",
  ],
  waiting: ["Waiting for approval", "等待站长批准"],
  tell: ["Your account is made. Tell the host your username:", "账号已注册。请把你的用户名告诉站长："],
  byItself: [
    "This page lets you in by itself once they have approved you. You can also close it and come back.",
    "批准后本页会自动进入，你也可以先关掉，稍后再来。",
  ],
});

interface Props {
  wait: "account" | "approval";
  heading: "h1" | "h2";
}

/** For someone whom the server knows and does not let in yet. Their data is theirs all the same. */
export function Admission({ wait, heading: Heading }: Props) {
  const [open, setOpen] = useState<"logOut" | "erase" | null>(null);
  const key = `${wait} ${token()}`;
  const player = useAnswer(key, () => api<{ player: Player }>("GET", "me")).data?.player;
  const account = useAnswer(key, () => api<Account>("GET", "me/account")).data;
  const Open = open && dialogs[open];
  return (
    <div class="panel stack admission">
      <Heading>{wait === "account" ? siteName() : t.waiting}</Heading>
      <HostNotice />
      {wait === "account" ? (
        <>
          <p>{host.value.admit === "approved" ? t.needsApproval : t.needsAccount}</p>
          <SignIn required onCreated={() => void explainRefusal()} />
        </>
      ) : (
        <>
          <p>{t.tell}</p>
          <bdi class="admission-username">{account?.username ?? "…"}</bdi>
          <p class="muted" role="status">
            {t.byItself}
          </p>
        </>
      )}
      <div class="row admission-data">
        {wait === "approval" && (
          <button class="quiet small" onClick={() => setOpen("logOut")}>
            {titles.logOut}
          </button>
        )}
        <button class="quiet small" onClick={() => void report(downloadMyData())}>
          {titles.download}
        </button>
        <button class="quiet small" onClick={() => setOpen("erase")}>
          {titles.erase}
        </button>
      </div>
      <HostLinks />
      {Open && player && account && <Open player={player} account={account} close={() => setOpen(null)} />}
    </div>
  );
}
