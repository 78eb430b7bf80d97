import "./faces.css";
import { report } from "../app/toasts";
import { useAction } from "../app/useAction";
import { strings } from "../i18n";
import { api, me } from "../net";
import type { Player } from "../protocol.gen";
import { Avatar, Dialog } from "../theme";
import { FACES } from "../theme/Avatar";
import { t as shared } from "./FaceButton";
import { insist } from "./insist";

const t = strings({ face: [(number: number) => `Face ${number}`, (number: number) => `头像 ${number}`] });

export function FaceDialog({ player, close }: { player: Player; close: () => void }) {
  const [busy, run] = useAction();
  async function choose(face: number) {
    const ack = await report(insist(() => api<{ player: Player }>("PUT", "me/face", { face })));
    if (!ack.ok) return;
    me.value = ack.data.player;
    close();
  }
  return (
    <Dialog title={shared.choose} onClose={close}>
      <div class="faces" aria-busy={busy}>
        {Array.from({ length: FACES }, (_, face) => (
          <button
            key={face}
            type="button"
            class="face-button"
            aria-label={t.face(face + 1)}
            aria-pressed={face === player.face}
            onClick={() => run(() => choose(face))}
          >
            <Avatar player={{ ...player, face }} />
          </button>
        ))}
      </div>
    </Dialog>
  );
}
