import { useState } from "preact/hooks";
import { go } from "../app/route";
import { notify } from "../app/toasts";
import { api } from "../net";
import { insist } from "../account/insist";
import type { Club } from "../protocol.gen";
import { Dialog, Switch } from "../theme";
import { ClubForm, type Draft } from "./ClubForm";
import { Confirm, type Question } from "./Confirm";
import { change } from "./requests";
import { clubRefusalText, t } from "./strings";

export function Settings({ club, close, refresh }: { club: Club; close: () => void; refresh: () => void }) {
  const [approval, setApproval] = useState<boolean>();
  const [question, setQuestion] = useState<Question>();
  const path = `clubs/${club.id}`;
  async function save({ name, options }: Draft) {
    const ack = await api("PATCH", path, { name: name === club.name ? undefined : name, options, approval });
    if (ack.ok) {
      refresh();
      close();
    }
    return ack;
  }
  async function replace() {
    if ((await change("POST", `${path}/invite`)).ok) notify(t.replaced);
    refresh();
  }
  async function dissolve() {
    const ack = await insist(() => api("DELETE", path));
    if (ack.ok || ack.error.code === "not_found") go("/clubs", true);
    else notify(clubRefusalText(ack.error));
  }
  const ask = (title: string, why: string, act: Question["act"]) => () =>
    setQuestion({ title, subject: club.name, why, act });
  return (
    <Dialog title={t.settings} onClose={close}>
      <ClubForm initial={club} action={t.save} submit={save}>
        {club.desks.length > 0 && <p class="muted aside">{t.rulesLater}</p>}
        <Switch label={t.approval} checked={approval ?? club.approval} onChange={setApproval} />
        <div class="button-pair">
          <button class="small" onClick={ask(t.replace, t.replaceWhy, replace)}>
            {t.replace}
          </button>
          <button class="small danger" onClick={ask(t.dissolve, t.dissolveWhy, dissolve)}>
            {t.dissolve}
          </button>
        </div>
      </ClubForm>
      {question && <Confirm question={question} close={() => setQuestion(undefined)} />}
    </Dialog>
  );
}
