import { useState } from "preact/hooks";
import { lazy } from "../app/lazy";
import { strings } from "../i18n";
import { Icon } from "../theme";
import type { Picture } from "./types";

export const t = strings({ save: ["Save as picture", "保存图片"] });

const PictureDialog = lazy(async () => (await import("./PictureDialog")).PictureDialog, { quiet: true });

interface Props {
  /** Asked when the button is pressed, so its code may load on demand. */
  picture: () => Picture | Promise<Picture>;
  small?: boolean;
}

export function SavePicture({ picture, small }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        class={small ? "quiet round save-picture" : ""}
        aria-label={t.save}
        title={t.save}
        onClick={() => setOpen(true)}
      >
        {small ? <Icon name="picture" /> : t.save}
      </button>
      {open && <PictureDialog picture={picture} close={() => setOpen(false)} />}
    </>
  );
}
