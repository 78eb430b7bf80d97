import { distinctAmong } from "../account/names";
import { ERASED, shownName } from "../account/seatNames";
import { locale } from "../i18n";
import type { Board, Player, Tournament, TournamentSummary } from "../protocol.gen";
import { t } from "./strings";

type Named = Pick<TournamentSummary, "name" | "day" | "status">;

export function dayName(day: string): string {
  // Noon with no zone is that same date wherever the reader is.
  const date = new Date(`${day}T12:00`);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(locale(), { year, month: "short", day: "numeric" });
}

export const titleOf = ({ name, day, status }: Named): string =>
  day ? (status === "ended" ? t.dealsOf(dayName(day)) : t.daily) : name === ERASED ? t.unnamed : name;

export const lengthOf = ({ boards, rounds }: Pick<TournamentSummary, "boards" | "rounds">): string =>
  rounds > 1 ? t.rounds(rounds, boards) : t.boards(boards);

export function whichBoard({ number, of, round, rounds }: Pick<Board, "number" | "of" | "round" | "rounds">): string[] {
  return [...(rounds > 1 ? [t.roundOf(round, rounds)] : []), t.boardOf(number, of)];
}

/** A standing's percent has a decimal, since places often turn on it. */
export const overall = (percent: number): string => `${percent.toFixed(1)}%`;

/** The server divides by all the boards, so after the first of ten the best would have 10%. The order is the same. */
export function soFar(percent: number, { deals }: Pick<Tournament, "deals">): string {
  return overall((percent * deals.length) / (deals.filter(({ visible }) => visible).length || 1));
}

export function duration(seconds: number): string {
  const minutes = Math.ceil(seconds / 60);
  if (minutes < 120) return t.minutes(minutes);
  return minutes < 48 * 60 ? t.hours(Math.floor(minutes / 60)) : t.days(Math.floor(minutes / 1440));
}

/** Gives each of these players a name that no other of them shows. */
export function namer(players: readonly Player[]): (player: Player) => string {
  const names = distinctAmong(players.map((player) => ({ id: player.id, name: shownName(player) })));
  return (player) => names.get(player.id) ?? shownName(player);
}
