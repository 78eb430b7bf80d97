import "./report.css";
import { Form } from "../account/Form";
import { insist } from "../account/insist";
import { ignoreComposingEnter } from "../app/ime";
import { plainText } from "../app/plainText";
import { notify } from "../app/toasts";
import { setMuted } from "../friends/talk";
import { isolated, strings } from "../i18n";
import { send, type Ack } from "../net";
import type { Player } from "../protocol.gen";
import { Dialog } from "../theme";
import { reasons } from "./reasons";

const t = strings({
  title: [(name: string) => `Report ${name}`, (name: string) => `举报 ${name}`],
  reason: ["What is wrong?", "举报原因"],
  note: ["Anything to add? (optional)", "补充说明（选填）"],
  hide: ["Hide their chat from me", "同时屏蔽对方的发言"],
  evidence: [
    "Moderators will see the last hour's chat at desks that you shared. The player is not told who reported them.",
    "管理员会看到你们最近一小时同桌时的聊天记录。对方不会知道是谁举报的。",
  ],
  send: ["Send report", "提交举报"],
  sent: ["Thank you. Your report is with the moderators", "举报已提交，管理员会查看"],
});

export function ReportDialog({ player, close }: { player: Player; close: () => void }) {
  async function submit(field: (name: string) => string): Promise<Ack> {
    const report = { player: player.id, reason: field("reason"), note: plainText(field("note")) };
    const ack = await insist(() => send("player:report", report));
    if (!ack.ok) return ack;
    if (field("hide")) setMuted(player.id, true);
    close();
    notify(t.sent);
    return ack;
  }
  return (
    <Dialog title={t.title(isolated(player.name))} onClose={close}>
      <Form action={t.send} look="primary" submit={submit}>
        <div class="report-reasons" role="radiogroup" aria-label={t.reason}>
          {Object.entries(reasons).map(([reason, text]) => (
            <label key={reason}>
              <input type="radio" name="reason" value={reason} defaultChecked={reason === "chat"} />
              {text}
            </label>
          ))}
        </div>
        <input
          name="note"
          aria-label={t.note}
          placeholder={t.note}
          maxLength={300}
          autoComplete="off"
          onKeyDown={ignoreComposingEnter}
        />
        <label class="report-hide">
          <input type="checkbox" name="hide" defaultChecked />
          {t.hide}
        </label>
        <small class="muted">{t.evidence}</small>
      </Form>
    </Dialog>
  );
}
