import { useAction } from "../app/useAction";
import { NameField, nameSaved } from "../lobby/NameField";
import { me } from "../net";
import type { ClubPreview } from "../protocol.gen";
import { change } from "./requests";
import { t } from "./strings";

interface Props {
  id: string;
  invite: string;
  club: ClubPreview;
  refresh: () => void;
}

/** Joining takes a tap, so that a look at the link in a second browser adds no stray member. */
export function Door({ id, invite, club, refresh }: Props) {
  const [busy, run] = useAction();
  const join = async () => {
    await nameSaved();
    await change("POST", `clubs/${id}/members`, { invite });
    refresh();
  };
  const withdraw = () => change("DELETE", `clubs/${id}/members/${me.value?.id}`).then(refresh);
  return (
    <div class="panel stack club-door">
      <div>
        {!club.role && <p class="muted">{t.invited}</p>}
        <h1>
          <bdi>{club.name}</bdi>
        </h1>
      </div>
      <NameField />
      {club.role ? (
        <>
          <p role="status">{t.asked}</p>
          <button onClick={() => run(withdraw)}>{t.withdraw}</button>
        </>
      ) : (
        <>
          <p class="muted aside">{t.chooseName}</p>
          <button class="primary big" aria-busy={busy} onClick={() => run(join)}>
            {club.approval ? t.ask : t.join}
          </button>
          <p class="muted aside">
            {t.alreadyIn} <a href="#/account">{t.bringPlayer}</a>
          </p>
        </>
      )}
    </div>
  );
}

export function NoClub() {
  return (
    <div class="panel stack club-door" role="alert">
      <h1>{t.gone}</h1>
      <p class="muted">{t.goneWhy}</p>
      <a class="button" href="#/clubs">
        {t.allClubs}
      </a>
    </div>
  );
}
