import { useState } from "preact/hooks";
import { lazy } from "../app/lazy";
import { strings } from "../i18n";
import type { Player } from "../protocol.gen";
import { Avatar, Icon } from "../theme";

export const t = strings({ choose: ["Choose your face", "选择头像"] });

const FaceDialog = lazy(async () => (await import("./FaceDialog")).FaceDialog, { quiet: true });

/** The player's own face, which opens the set to choose from. */
export function FaceButton({ player }: { player: Player }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="face-button" aria-label={t.choose} title={t.choose} onClick={() => setOpen(true)}>
        <Avatar player={player} />
        <Icon name="restart" />
      </button>
      {open && <FaceDialog player={player} close={() => setOpen(false)} />}
    </>
  );
}
