import { siteLink } from "../friends/address";
import { CopyLink } from "../friends/CopyLink";
import { QrCode } from "../friends/QrCode";
import { t as friends } from "../friends/strings";
import { useSite } from "../friends/useInviteLink";
import type { Club } from "../protocol.gen";
import { Dialog } from "../theme";
import { t } from "./strings";

export function InviteToClub({ club, close }: { club: Club; close: () => void }) {
  const site = useSite();
  const link = site && siteLink(site.url, location.href, `/club/${club.id}/${club.invite}`);
  return (
    <Dialog title={t.inviteTitle} onClose={close}>
      <div class="invite">
        <div class="invite-qr">{link && <QrCode text={link} label={friends.qr} />}</div>
        <p class="muted">{t.pin}</p>
      </div>
      {link && <CopyLink url={link} label={t.link} shareText={t.shareText(club.name)} />}
    </Dialog>
  );
}
