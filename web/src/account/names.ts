interface Named {
  id: string;
  name: string;
}

/** What a name looks like, whatever its case, width, spacing or invisible characters. */
function look(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "");
}

function hasTwin(name: string, names: readonly string[]): boolean {
  return name !== "" && names.filter((other) => look(other) === look(name)).length > 1;
}

/** The names to show in a long list, by id. Those that look alike get the start of their id, which never changes. */
export function distinctAmong(players: readonly Named[]): Map<string, string> {
  const counts = new Map<string, number>();
  for (const { name } of players) counts.set(look(name), (counts.get(look(name)) ?? 0) + 1);
  return new Map(
    players.map(({ id, name }) => [id, counts.get(look(name)) === 1 ? name : `#${id.slice(0, 4)} ${name}`]),
  );
}

/**
 * The names to show for a desk's players, by seat. Those that look alike get their seat's number, in front, where
 * clipping a long name cannot hide it. If the third poses as one of the numbered forms, it gets its own number too.
 */
export function distinctNames(players: readonly (Named | null | undefined)[]): string[] {
  const names = players.map((player) => player?.name ?? "");
  const numbered = names.map((name, seat) => name && `${"①②③".charAt(seat)} ${name}`);
  const shown = names.map((name, seat) => (hasTwin(name, names) ? (numbered[seat] ?? name) : name));
  return shown.some((name) => hasTwin(name, shown)) ? numbered : shown;
}
