import type { Site } from "../app/session";
import { siteLink } from "../friends/address";
import { CopyLink } from "../friends/CopyLink";
import { QrCode } from "../friends/QrCode";
import { strings } from "../i18n";
import { Dialog } from "../theme";
import "./account.css";
import { Pending, useApi, type Reply } from "./loading";

const t = strings({
  link: ["Link", "链接"],
  qr: ["The link as a QR code", "链接的二维码"],
});

interface Props {
  title: string;
  text: string;
  /** The page's route, such as `replay/abc`, once it is known. */
  path: Reply<string>;
  onClose: () => void;
}

/** A page's address as other devices reach it, to scan or to copy. */
export function LinkDialog({ title, text, path, onClose }: Props) {
  const site = useApi<Site>("site");
  const known = path.data && (site.data ?? site.error);
  const url = known && siteLink(site.data?.url ?? null, location.href, `/${path.data}`);
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{text}</p>
      {url ? (
        <>
          <div class="link-qr">
            <QrCode text={url} label={t.qr} />
          </div>
          <CopyLink url={url} label={t.link} />
        </>
      ) : (
        <Pending reply={path} />
      )}
    </Dialog>
  );
}
