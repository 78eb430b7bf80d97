import { lookUp, strings } from "../i18n";
import type { Player } from "../protocol.gen";
import { distinctNames } from "./names";

export const ERASED = "(deleted)";

const t = strings({
  erased: ["(deleted)", "（已注销）"],
  easy: ["Easy bot", "新手电脑"],
  club: ["Club bot", "高手电脑"],
  champion: ["Champion bot", "大师电脑"],
});

const marks = strings({ program: [" (program)", "（程序）"] });

/** In the reader's language where the name is ours. A program's says that it is one. */
export function shownName({ name, level, program }: Player): string {
  return (lookUp(t, name === ERASED ? "erased" : level) ?? name) + (program ? marks.program : "");
}

/** The names of a stored hand's players. */
export function seatNames(players: readonly Player[]): string[] {
  return distinctNames(players.map((player) => ({ id: player.id, name: shownName(player) })));
}
