import { plainText } from "../app/plainText";
import { isolated } from "../i18n";
import { api } from "../net/api";
import type { Player } from "../protocol.gen";
import type { Action } from "./proposal";
import { newLogin } from "./NewPassword";
import { act, adminToken, duties } from "./server";
import { t } from "./strings";

const nameOf = (player: Player) => isolated(player.name);

function Reason() {
  return (
    <label class="field">
      {t.reason}
      <input name="reason" maxLength={200} autoComplete="off" />
    </label>
  );
}

export const announce = (): Action => ({
  title: t.announceTitle,
  effect: t.announceEffect,
  verb: t.send,
  done: t.announced,
  fields: (
    <label class="field">
      {t.message}
      <input name="text" required pattern=".*\S.*" maxLength={300} autoComplete="off" autoFocus />
    </label>
  ),
  run: (field) => act("POST", "announcements", { text: field("text") }),
});

export const closeDesk = (desk: string): Action => ({
  title: t.closeTitle,
  effect: t.closeEffect,
  verb: t.closeDesk,
  done: t.closed,
  grave: true,
  run: async () => {
    const refusal = await act("DELETE", `desks/${desk}`);
    if (!refusal) location.hash = "#/desks";
    return refusal;
  },
});

export const mute = (player: Player): Action => ({
  title: t.muteTitle(nameOf(player)),
  effect: t.muteEffect,
  verb: t.mute,
  done: t.mutedNow(nameOf(player)),
  fields: (
    <>
      <label class="field">
        {t.howLong}
        <select name="seconds">
          <option value={3600}>{t.anHour}</option>
          <option value={86400}>{t.aDay}</option>
          <option value={7 * 86400}>{t.aWeek}</option>
          <option value={365 * 86400}>{t.aYear}</option>
        </select>
      </label>
      <Reason />
    </>
  ),
  run: (field) =>
    act("PUT", `players/${player.id}/mute`, { seconds: Number(field("seconds")), reason: field("reason") }),
});

export const unmute = (player: Player): Action => ({
  title: t.unmuteTitle(nameOf(player)),
  effect: t.unmuteEffect,
  verb: t.unmute,
  done: t.unmutedNow(nameOf(player)),
  run: () => act("DELETE", `players/${player.id}/mute`),
});

export const ban = (player: Player): Action => ({
  title: t.banTitle(nameOf(player)),
  effect: duties.value?.admit === "approved" ? t.banEffect : `${t.banEffect} ${t.mayReturn}`,
  verb: t.ban,
  done: t.bannedNow(nameOf(player)),
  grave: true,
  fields: <Reason />,
  run: (field) => act("PUT", `players/${player.id}/ban`, { reason: field("reason") }),
});

export const unban = (player: Player): Action => ({
  title: t.unbanTitle(nameOf(player)),
  effect: t.unbanEffect,
  verb: t.unban,
  done: t.unbannedNow(nameOf(player)),
  run: () => act("DELETE", `players/${player.id}/ban`),
});

export const rename = (player: Player): Action => ({
  title: t.renameTitle(nameOf(player)),
  effect: t.renameEffect,
  verb: t.rename,
  done: t.renamed,
  fields: (
    <>
      <label class="field">
        {t.newName}
        <input
          name="name"
          required
          maxLength={20}
          autoComplete="off"
          defaultValue={t.plainName(player.id.slice(0, 4))}
        />
      </label>
      <Reason />
    </>
  ),
  run: (field) => act("PUT", `players/${player.id}/name`, { name: plainText(field("name")), reason: field("reason") }),
});

export const resetPassword = (player: Player): Action => ({
  title: t.resetTitle(nameOf(player)),
  effect: t.resetEffect,
  verb: t.resetPassword,
  done: "",
  grave: true,
  run: async () => {
    const path = `admin/players/${player.id}/password`;
    const reply = await api<typeof newLogin.value>("POST", path, undefined, adminToken.value);
    if (reply.ok) newLogin.value = reply.data;
    return reply.ok ? null : reply.error;
  },
});

/** One of the operator's four changes to an account's standing. */
const standing =
  (name: "approve" | "unapprove" | "appoint" | "dismiss", method: "PUT" | "DELETE", what: string) =>
  (player: Player): Action => ({
    title: t[`${name}Title`](nameOf(player)),
    effect: t[`${name}Effect`],
    verb: t[name],
    done: t.changed,
    run: () => act(method, `players/${player.id}/${what}`),
  });

export const approve = standing("approve", "PUT", "approval");
export const unapprove = standing("unapprove", "DELETE", "approval");
export const appoint = standing("appoint", "PUT", "moderator");
export const dismiss = standing("dismiss", "DELETE", "moderator");

export const closeReport = (report: string): Action => ({
  title: t.closeReportTitle,
  effect: t.closeReportEffect,
  verb: t.closeReport,
  done: t.reportClosed,
  run: async () => {
    const refusal = await act("POST", `reports/${report}/close`);
    return refusal?.code === "not_found" ? null : refusal; // Closing it before may be what deleted it.
  },
});

export const drain = (node: string): Action => ({
  title: t.drainTitle(node),
  effect: t.drainEffect,
  verb: t.drain,
  done: t.drainingNow,
  grave: true,
  run: () => act("POST", `nodes/${encodeURIComponent(node)}/drain`),
});
