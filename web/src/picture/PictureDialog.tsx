import "./picture.css";
import { useEffect, useState } from "preact/hooks";
import { inApp } from "../app/address";
import { t as app } from "../app/strings";
import { strings } from "../i18n";
import { Dialog } from "../theme";
import { draw } from "./draw";
import { t as shared } from "./SavePicture";
import type { Picture } from "./types";

const t = strings({
  press: ["Press and hold the picture to save or send it.", "长按图片，即可保存或发送给朋友。"],
  download: ["Download", "下载图片"],
  failed: ["The picture could not be made.", "图片生成失败。"],
});

interface Props {
  picture: () => Picture | Promise<Picture>;
  close: () => void;
}

/** A real image with a `data:` address: the browsers inside chat apps save no canvas or blob, and download nothing. */
export function PictureDialog({ picture, close }: Props) {
  const [made, setMade] = useState<{ url: string; text: string } | "failed">();
  useEffect(() => {
    const make = async () => {
      const content = await picture();
      return { url: await draw(content), text: inWords(content) };
    };
    make().then(setMade, () => setMade("failed"));
  }, []);
  return (
    <Dialog title={shared.save} onClose={close}>
      {typeof made === "object" ? (
        <>
          {(inApp || navigator.maxTouchPoints > 0) && <p class="muted picture-hint">{t.press}</p>}
          <img class="picture" src={made.url} alt={made.text} />
          {!inApp && (
            <a class="button primary picture-download" href={made.url} download="landlord.png">
              {t.download}
            </a>
          )}
        </>
      ) : (
        <p class={made ? "bad" : "muted"} role="status">
          {made ? t.failed : app.loading}
        </p>
      )}
    </Dialog>
  );
}

function inWords({ title, subtitle, columns = [], rows }: Picture): string {
  const lines = rows.map(({ mark, name, cells }) => [mark, name, ...cells].filter(Boolean).join(" "));
  return [title, subtitle, columns.join(", "), ...lines].filter(Boolean).join("; ");
}
