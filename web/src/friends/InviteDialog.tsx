import type { State } from "../protocol.gen";
import { Dialog } from "../theme";
import { spaced } from "./address";
import { CopyLink } from "./CopyLink";
import { People, usePeople } from "./People";
import { QrCode } from "./QrCode";
import { describeRules, modeOf } from "./rules";
import { t } from "./strings";
import { useInviteLink } from "./useInviteLink";

export function InviteDialog({ state, close }: { state: State; close: () => void }) {
  const link = useInviteLink(state);
  const people = usePeople();
  return (
    <Dialog title={t.inviteTitle} onClose={close}>
      <p class="muted aside">{describeRules(state.options).join(" · ")}</p>
      <div class="invite">
        <div class="invite-qr">{link && <QrCode text={link} label={t.qr} />}</div>
        {state.code && (
          <div>
            <p class="muted aside">{t.code}</p>
            <p class="invite-code">{spaced(state.code)}</p>
            <p class="muted aside">{t.scanOrType}</p>
          </div>
        )}
      </div>
      {link && <CopyLink url={link} label={t.inviteLink} shareText={t.shareText(modeOf(state.options))} />}
      {people.length > 0 && state.seats.includes(null) && (
        <>
          <h3>{t.onlineNow}</h3>
          <People people={people} />
        </>
      )}
    </Dialog>
  );
}
