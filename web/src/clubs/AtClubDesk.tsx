import { useEffect } from "preact/hooks";
import { useAnswer } from "../account/loading";
import { clubPath } from "../app/address";
import { go, route } from "../app/route";
import { deskDialog } from "../friends/DeskInfo";
import { api, desk, link, moving, onMessage } from "../net";
import type { Club } from "../protocol.gen";
import { InviteToClub } from "./InviteToClub";

let last: { desk: string; club: string } | undefined;

// Whoever leaves a club's desk is back at the club, unless they are on their way somewhere else.
onMessage("desk:gone", (gone) => {
  if (gone.desk === last?.desk && !desk.value && !moving.value && !route.value.length) go(`/club/${last.club}`, true);
});

/** At a club's desk, the invite and the address bar give the club's link, since the desk has none of its own. */
export function AtClubDesk({ at, id }: { at: string; id: string }) {
  const inviting = deskDialog.value === "invite";
  // It asks again after a drop or a hand, and before an invite, since the owner may have replaced the link.
  const occasion = `${link.value} ${inviting || desk.value?.commitment}`;
  const club = useAnswer(`${id} ${occasion}`, () => api<Club>("GET", `clubs/${id}`)).data;
  useEffect(() => {
    last = { desk: at, club: id };
    if (club) clubPath.value = `/club/${id}/${club.invite}`;
  }, [at, club]);
  if (!club || !inviting) return null;
  return <InviteToClub club={club} close={() => (deskDialog.value = null)} />;
}
