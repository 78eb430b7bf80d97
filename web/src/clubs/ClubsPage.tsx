import "../account/history.css";
import "./clubs.css";
import { useState } from "preact/hooks";
import { Pending, useApi } from "../account/loading";
import { NeedsPlayer } from "../app/NeedsPlayer";
import { go } from "../app/route";
import { api } from "../net";
import type { Club, ClubSummary } from "../protocol.gen";
import { Dialog, Icon } from "../theme";
import { ClubForm, type Draft } from "./ClubForm";
import { t } from "./strings";

export function ClubsPage() {
  return (
    <div class="stack club">
      <h1>{t.clubs}</h1>
      <p class="muted">{t.what}</p>
      <NeedsPlayer>
        <OwnClubs />
      </NeedsPlayer>
    </div>
  );
}

function OwnClubs() {
  const reply = useApi<{ clubs: ClubSummary[] }>("me/clubs");
  const [making, setMaking] = useState(false);
  if (!reply.data) return <Pending reply={reply} />;
  const { clubs } = reply.data;
  return (
    <>
      {clubs.length > 0 && (
        <ul class="panel hand-list">
          {clubs.map(({ id, name, role }) => (
            <li key={id}>
              <a class="hand-row club-row" href={`#/club/${id}`}>
                <bdi class="clip grow">{name}</bdi>
                {role !== "member" && <span class="badge">{role === "owner" ? t.owner : t.pending}</span>}
                <Icon name="next" />
              </a>
            </li>
          ))}
        </ul>
      )}
      <button class={clubs.length ? "" : "primary big"} onClick={() => setMaking(true)}>
        <Icon name="plus" />
        {t.make}
      </button>
      <p class="muted aside centre">{t.toJoin}</p>
      {making && (
        <Dialog title={t.make} onClose={() => setMaking(false)}>
          <ClubForm initial={{ name: "", options: { rotation: "in_turn" } }} action={t.create} submit={create} />
        </Dialog>
      )}
    </>
  );
}

async function create(draft: Draft) {
  const ack = await api<Club>("POST", "clubs", draft);
  if (ack.ok) go(`/club/${ack.data.id}/${ack.data.invite}`);
  return ack;
}
