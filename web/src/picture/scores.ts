/** A hand's result and a match's sheet, as pictures. */
import { signed } from "../account/format";
import { seatNames } from "../account/seatNames";
import { t as friends } from "../friends/strings";
import { isolated, strings } from "../i18n";
import type { Match, Player, Result } from "../protocol.gen";
import { doubledBy, workings } from "../rules/score";
import { roleOf } from "../table/reading";
import { causeNames, t as table } from "../table/strings";
import type { Picture } from "./types";

const t = strings({
  left: [(count: number) => (count === 1 ? "1 card left" : `${count} cards left`), (count: number) => `剩 ${count} 张`],
  out: ["out first", "率先出完"],
  hand: [(number: number) => `Hand ${number}`, (number: number) => `第 ${number} 局`],
});

export function handPicture(result: Result, players: Player[], title: string): Picture {
  const names = seatNames(players);
  const common = workings(result)[0]?.factors ?? [];
  const multiples = common.map(([cause, times]) => {
    const name = cause === "spring" && result.winner === "peasants" ? table.antiSpring : causeNames[cause];
    return `${name} ×${times}`;
  });
  return {
    title,
    subtitle: [`${table.stake} ${result.stake}`, ...multiples].join(" · "),
    rows: players.map((player, seat) => {
      const role = roleOf(seat, result.landlord);
      const left = result.remaining[seat]?.length;
      const score = result.scores[seat] ?? 0;
      const doubled = doubledBy(result.doubles, seat);
      const notes = [role && table[role], doubled > 1 && `×${doubled}`, left ? t.left(left) : t.out];
      const note = notes.filter(Boolean).join(" · ");
      return { player, role, name: names[seat] ?? "", note, cells: [signed(score)], strong: score > 0 || undefined };
    }),
  };
}

export function matchPicture({ players, sheet, wins, totals, winners }: Match): Picture {
  const names = seatNames(players);
  const nameAt = (seat: number) => names[seat] ?? friends.formerPlayer;
  return {
    title: winners ? friends.standing : friends.sheet,
    subtitle: winners?.map((seat) => `🏆 ${isolated(nameAt(seat))}`).join("  "),
    columns: totals.map((_, seat) => nameAt(seat)),
    rows: [
      ...sheet.map((scores, hand) => ({ name: t.hand(hand + 1), cells: scores.map(signed) })),
      { name: friends.won, cells: wins.map(String) },
      { name: friends.total, cells: totals.map(signed), strong: true },
    ],
  };
}
