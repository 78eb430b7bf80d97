import { siteLink, spaced } from "../friends/address";
import { CopyLink } from "../friends/CopyLink";
import { QrCode } from "../friends/QrCode";
import { t as friends } from "../friends/strings";
import { useSite } from "../friends/useInviteLink";
import { strings } from "../i18n";
import type { Tournament } from "../protocol.gen";

const t = strings({
  code: ["Tournament code", "比赛号"],
  share: [
    (name: string) => `${name}: Dou Dizhu with the same cards for everyone`,
    (name: string) => `${name}：人人同一副牌的斗地主比赛，来报名吧`,
  ],
});

interface Props {
  tournament: Tournament;
  invite: string;
  /** For a screen that people only look at. */
  readOnly?: boolean;
}

/** The three ways in: a QR code, a code for the lobby's box, and a link. */
export function Invite({ tournament: { id, name, code }, invite, readOnly }: Props) {
  const site = useSite();
  const link = site && siteLink(site.url, location.href, `/tournament/${id}/${invite}`);
  return (
    <>
      <div class="invite">
        <div class="invite-qr">{link && <QrCode text={link} label={friends.qr} />}</div>
        {code && (
          <div>
            <p class="muted aside">{t.code}</p>
            <p class="invite-code">{spaced(code)}</p>
            <p class="muted aside">{readOnly && link ? new URL(link).host : friends.scanOrType}</p>
          </div>
        )}
      </div>
      {link && !readOnly && <CopyLink url={link} label={friends.inviteLink} shareText={t.share(name)} />}
    </>
  );
}
