import { useAction } from "../app/useAction";
import { Dialog } from "../theme";
import { t } from "./strings";

export interface Question {
  title: string;
  /** The person or club that it is about. */
  subject: string;
  why: string;
  act: () => Promise<unknown>;
}

export function Confirm({ question: { title, subject, why, act }, close }: { question: Question; close: () => void }) {
  const [busy, run] = useAction();
  return (
    <Dialog title={title} onClose={close}>
      <h3>
        <bdi>{subject}</bdi>
      </h3>
      <p>{why}</p>
      <button class="danger" aria-busy={busy} onClick={() => run(() => act().then(close))}>
        {title}
      </button>
      <button onClick={close}>{t.cancel}</button>
    </Dialog>
  );
}
