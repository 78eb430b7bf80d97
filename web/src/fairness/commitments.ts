/** The commitments that this browser was first shown for each tournament's boards. Later ones never replace them. */
import { browserShelf } from "../net/storage";
import type { Tournament } from "../protocol.gen";

const KEY = "commitments";
const KEPT = 60; // tournaments

type Shown = [tournament: string, commitments: (string | null)[]][];

function shown(): Shown {
  const stored = browserShelf.get<Shown>(KEY);
  return Array.isArray(stored) ? stored : [];
}

export function rememberCommitments({ id, deals }: Pick<Tournament, "id" | "deals">): void {
  const known = shown();
  if (known.some(([tournament]) => tournament === id)) return;
  // One that comes with its seed promises nothing.
  const promises = deals.map(({ commitment, closed }) => (closed ? null : commitment));
  if (promises.some(Boolean)) browserShelf.set(KEY, [[id, promises], ...known].slice(0, KEPT));
}

export function commitmentShown(id: string | undefined, board: number): string | undefined {
  return shown().find(([tournament]) => tournament === id)?.[1][board - 1] ?? undefined;
}
