import { expect, test } from "vitest";
import { fold } from "../net/fold";
import { cardsFor } from "../rules/cards";
import { currentTrick } from "../table/reading";
import { OpenTable, pathOf, positionAt } from "./position";

test.each(["3455KK-345522/0", "QK-3TTAA/1/0-JJ", "3-4-BR/2/0-5", "-/0", "--3/1"])("%s survives as a link", (path) => {
  const position = positionAt(path);
  expect(position && pathOf(position)).toBe(path);
});

test("a link is read in any case and order, and the landlord leads unless it says otherwise", () => {
  const position = positionAt("k3t-2a");
  expect(position && pathOf(position)).toBe("3TK-A2/0");
});

test.each(["", "345", "3-X/0", "3-4/2", "3-4/0/0-5", "3-4/0/2-5", "3-4-5-6/0", `${"3".repeat(21)}-4/0`])(
  "%j is no position",
  (path) => expect(positionAt(path)).toBeNull(),
);

test.each([
  ["QK-3TTAA/1/0-JJ", "AA - TT - 3", "J", 1],
  ["6A-39K-4/2/0-5", "- 6 K - - 3 4", "5", 2],
])("%s, played on, gives events that fold into its state", (path, line, beat, winner) => {
  const position = positionAt(path);
  if (!position) throw new Error("no position");
  const table = new OpenTable(position);
  let state = table.state();
  expect(state.turn).toMatchObject({ seat: state.you, beat: { rank: beat } });
  for (const ranks of line.split(" ")) {
    const leads = !state.turn?.beat;
    state = fold(state, table.play(cardsFor(ranks.replace("-", ""), table.cardsOnTurn)));
    expect(state).toEqual(table.state());
    expect(currentTrick(state.hand?.moves ?? []).length === 1).toBe(leads);
  }
  expect([table.winner, state.turn]).toEqual([winner, null]);
});
