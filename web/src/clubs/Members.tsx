import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { go } from "../app/route";
import { useAction } from "../app/useAction";
import { me } from "../net";
import type { Club, ClubMember, Player } from "../protocol.gen";
import { Avatar, Dialog } from "../theme";
import { namer } from "../tournaments/words";
import { Confirm, type Question } from "./Confirm";
import { change } from "./requests";
import { t } from "./strings";

export function Members({ club, refresh }: { club: Club; refresh: () => void }) {
  const [, run] = useAction();
  const [managed, setManaged] = useState<Player>();
  const [question, setQuestion] = useState<Question>();
  const path = (id?: string) => `clubs/${club.id}/members/${id}`;
  const setRole = ({ id }: Player, role: string) => change("PUT", path(id), { role }).then(refresh);
  const remove = ({ id }: Player) => change("DELETE", path(id)).then(refresh);
  const leave = () => change("DELETE", path(me.value?.id)).then((ack) => ack.ok && go("/clubs", true));
  const ask = (asked: Question) => () => {
    setManaged(undefined);
    setQuestion(asked);
  };
  // Someone who joins again from another browser often has the same name, and the owner must tell the two apart.
  const nameOf = namer(club.members.map(({ player }) => player));
  const withRole = (...roles: string[]) => club.members.filter(({ role }) => roles.includes(role));
  const action = ({ player }: ClubMember, label: string, onClick: () => void, look = "") => (
    <button class={`small ${look}`} aria-describedby={`member-${player.id}`} onClick={onClick}>
      {label}
    </button>
  );
  const admit =
    ({ player }: ClubMember) =>
    () =>
      run(() => setRole(player, "member"));
  return (
    <>
      <List title={t.pending} nameOf={nameOf} members={withRole("pending")}>
        {(member) => (
          <>
            {action(member, t.approve, admit(member), "accent")}
            {action(member, t.refuse, () => run(() => remove(member.player)))}
          </>
        )}
      </List>
      <List title={t.members} nameOf={nameOf} members={withRole("owner", "member")}>
        {(member) =>
          club.role === "owner" && member.role === "member" && action(member, t.manage, () => setManaged(member.player))
        }
      </List>
      <List title={t.removed} nameOf={nameOf} members={withRole("removed")}>
        {(member) => action(member, t.letIn, admit(member))}
      </List>
      {club.role !== "owner" && (
        <button class="danger" onClick={ask({ title: t.leave, subject: club.name, why: t.leaveWhy, act: leave })}>
          {t.leave}
        </button>
      )}
      {managed && (
        <Dialog title={nameOf(managed)} onClose={() => setManaged(undefined)}>
          <button
            onClick={ask({
              title: t.handOver,
              subject: nameOf(managed),
              why: t.handOverWhy,
              act: () => setRole(managed, "owner"),
            })}
          >
            {t.handOver}
          </button>
          <button
            class="danger"
            onClick={ask({ title: t.remove, subject: nameOf(managed), why: t.removeWhy, act: () => remove(managed) })}
          >
            {t.remove}
          </button>
        </Dialog>
      )}
      {question && <Confirm question={question} close={() => setQuestion(undefined)} />}
    </>
  );
}

interface ListProps {
  title: string;
  members: ClubMember[];
  nameOf: (player: Player) => string;
  children: (member: ClubMember) => ComponentChildren;
}

function List({ title, members, nameOf, children }: ListProps) {
  if (!members.length) return null;
  return (
    <section class="panel" aria-label={title}>
      <h2>
        {title} <span class="badge">{members.length}</span>
      </h2>
      <ul class="people">
        {members.map((member) => (
          <li key={member.player.id}>
            <Avatar player={member.player} />
            <span class="grow">
              <bdi class="clip" id={`member-${member.player.id}`}>
                {nameOf(member.player)}
              </bdi>
              <small class="muted">
                {[member.role === "owner" && t.owner, member.here && t.online].filter(Boolean).join(" · ")}
              </small>
            </span>
            {children(member)}
          </li>
        ))}
      </ul>
    </section>
  );
}
