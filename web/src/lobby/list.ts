import type { LobbyChanges, LobbyDesk } from "../net/messages";

export interface LobbyList {
  online: number;
  desks: LobbyDesk[];
}

/** The list after these changes, with the desks that are nearest to a start first and the full ones last. */
export function withChanges(list: LobbyList | null, changes: LobbyChanges): LobbyList {
  const desks = new Map(changes.reset ? [] : list?.desks.map((row) => [row.desk, row]));
  for (const desk of changes.gone) desks.delete(desk);
  for (const change of changes.desks) desks.set(change.desk, { ...desks.get(change.desk), ...change } as LobbyDesk);
  const sorted = [...desks.values()].sort((a, b) => vacancy(a) - vacancy(b) || (a.desk < b.desk ? -1 : 1));
  return { online: changes.online, desks: sorted };
}

function vacancy({ players }: LobbyDesk): number {
  return players.filter((player) => !player).length || players.length;
}
