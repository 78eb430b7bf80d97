import { expect, test } from "vitest";
import type { LobbyDesk } from "../net/messages";
import { withChanges } from "./list";

function row(desk: string, seated: number): LobbyDesk {
  const players = [0, 1, 2].map((at) => (at < seated ? { id: `${desk}${at}`, name: "guest", bot: false } : null));
  return { desk, playing: false, quick: false, players, options: {} };
}

const first = withChanges(null, { reset: true, online: 7, gone: [], desks: [row("a", 3), row("b", 1), row("c", 2)] });

test("desks that are nearest to a start come first, and full ones last", () => {
  expect(first.desks.map(({ desk }) => desk)).toEqual(["c", "b", "a"]);
});

test("a change keeps the fields that it does not name", () => {
  const desks = [{ desk: "a", playing: true }, row("d", 1)];
  expect(withChanges(first, { reset: false, online: 8, gone: ["c"], desks })).toEqual({
    online: 8,
    desks: [row("b", 1), row("d", 1), { ...row("a", 3), playing: true }],
  });
});

test("a new connection starts the list afresh", () => {
  expect(withChanges(first, { reset: true, online: 1, gone: [], desks: [row("e", 1)] }).desks).toEqual([row("e", 1)]);
});
