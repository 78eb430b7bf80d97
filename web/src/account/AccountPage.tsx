import { useState } from "preact/hooks";
import { NeedsPlayer } from "../app/NeedsPlayer";
import { report } from "../app/toasts";
import { strings } from "../i18n";
import { me } from "../net";
import type { AccountStatus, Player } from "../protocol.gen";
import { Icon, type IconName } from "../theme";
import { dialogs, titles } from "./dialogs";
import { downloadMyData } from "./download";
import { FaceButton } from "./FaceButton";
import { Pending, useApi } from "./loading";
import { mutedText } from "./refusals";
import { SignIn } from "./SignIn";
import { t as shared } from "./strings";
import { Tabs } from "./Tabs";

const t = strings({
  guest: ["Guest", "游客"],
  username: [(name: string) => `Username: ${name}`, (name: string) => `用户名：${name}`],
  rename: ["Rename", "改名"],
  devices: ["Devices", "设备"],
  data: ["Your data", "我的数据"],
});

export function AccountPage() {
  const account = useApi<AccountStatus>("me/account");
  const player = me.value;
  return (
    <div class="stack records">
      <Tabs />
      <h1>{shared.account}</h1>
      <NeedsPlayer>
        {player && account.data ? (
          <Settings key={player.id} player={player} account={account.data} onCreated={account.reload} />
        ) : (
          <Pending reply={account} />
        )}
      </NeedsPlayer>
    </div>
  );
}

function Settings({ player, account, onCreated }: { player: Player; account: AccountStatus; onCreated?: () => void }) {
  const [open, setOpen] = useState<keyof typeof dialogs | null>(null);
  const Open = open && dialogs[open];
  const { username } = account;
  const opener = (name: keyof typeof dialogs, icon: IconName) => (
    <Action icon={icon} text={titles[name]} danger={name === "erase"} act={() => setOpen(name)} />
  );

  return (
    <>
      <section class="panel account-who">
        <FaceButton player={player} />
        <div>
          <strong class="clip" dir="auto">
            {player.name}
          </strong>
          <span class="muted">{username === null ? t.guest : t.username(username)}</span>
        </div>
        <button type="button" class="small" onClick={() => setOpen("rename")}>
          {t.rename}
        </button>
      </section>
      {account.muted_ms > 0 && <p class="account-warning">{mutedText(account.muted_ms)}</p>}
      {username === null && <SignIn onCreated={onCreated} />}
      <section class="panel account-actions" aria-label={t.devices}>
        {opener("transfer", "link")}
        {username !== null && opener("password", "lock")}
        {username !== null && opener("logOut", "leave")}
        {opener("logOutOthers", "shield")}
      </section>
      <section class="panel account-actions" aria-label={t.data}>
        <Action icon="log" text={titles.download} act={() => void report(downloadMyData())} />
        {opener("erase", "close")}
      </section>
      {Open && <Open player={player} account={account} close={() => setOpen(null)} />}
    </>
  );
}

function Action({ icon, text, danger, act }: { icon: IconName; text: string; danger?: boolean; act: () => void }) {
  return (
    <button type="button" class={danger ? "danger" : undefined} onClick={act}>
      <Icon name={icon} />
      <span>{text}</span>
      <Icon name="next" />
    </button>
  );
}
