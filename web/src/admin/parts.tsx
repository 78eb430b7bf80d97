import { shownName } from "../account/seatNames";
import { lookUp } from "../i18n";
import type { Refusal } from "../net/messages";
import type { Listing, Phase, Player } from "../protocol.gen";
import { Avatar } from "../theme";
import { proposed, type Action } from "./proposal";
import { rules, t } from "./strings";

export function Trouble({ error }: { error: Refusal | null | undefined }) {
  if (!error) return null;
  return (
    <p class="trouble" role="alert">
      {error.code === "offline" ? t.unreachable : (lookUp(rules, error.rule) ?? t.refused(error.message))}
    </p>
  );
}

export function Person({ player, role }: { player: Player; role?: "landlord" | "peasant" | null }) {
  return (
    <span class="person">
      <Avatar player={player} role={role} />
      {player.bot ? (
        <bdi class="clip">{player.name}</bdi>
      ) : (
        <a class="clip" href={`#/players/${player.id}`}>
          <bdi>{shownName(player)}</bdi>
        </a>
      )}
    </span>
  );
}

export function ActionButton({ text, danger, action }: { text: string; danger?: boolean; action: () => Action }) {
  return (
    <button class={danger ? "small danger" : "small"} onClick={() => (proposed.value = action())}>
      {text}
    </button>
  );
}

export function DeskLink({ desk }: { desk: string }) {
  return (
    <a href={`#/desk/${desk}`}>
      <code>{desk}</code>
    </a>
  );
}

export function PhaseBadge({ phase }: { phase: Phase }) {
  return <span class={`badge phase-${phase}`}>{t[phase]}</span>;
}

export function kindOf(desk: Pick<Listing, "quick" | "private">): string {
  return desk.quick ? t.quick : desk.private ? t.private : t.public;
}
