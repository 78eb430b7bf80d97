import { useEffect } from "preact/hooks";
import { Pending, useAnswer, useApi } from "../account/loading";
import { go } from "../app/route";
import type { Ladder, Progress, Puzzle } from "../protocol.gen";
import { PositionTable } from "./PositionTable";
import { ask, movesOf } from "./solver";
import { t } from "./strings";
import type { StudyDesk } from "./StudyDesk";
import { Ending, Waiting } from "./StudyTable";

export function PuzzlePage({ id }: { id: string }) {
  const [reply, ladder] = [useApi<Puzzle>(`puzzles/${id}`), useApi<Ladder>("puzzles")];
  const puzzle = reply.data;
  // The day's puzzle goes by its own id, so that a reload after midnight finds the same one.
  useEffect(() => void (puzzle && puzzle.id !== id && go(`/puzzle/${puzzle.id}`, true)), [puzzle]);
  if (puzzle?.id !== id) return <Waiting title={t.puzzles} reply={reply} />;
  if (!ladder.data) return <Waiting title={t.puzzles} reply={ladder} />;
  const { levels, daily } = ladder.data;
  const number = (levels[puzzle.level - 1]?.indexOf(id) ?? 0) + 1;
  return (
    <PositionTable
      position={puzzle.position}
      title={daily.id === id ? t.daily : t.puzzleTitle(puzzle.level, number)}
      back={{ href: "#/puzzles", label: t.allPuzzles }}
      victory={(desk) => <Solved desk={desk} puzzle={puzzle} total={levels.flat().length} />}
    />
  );
}

function Solved({ desk, puzzle, total }: { desk: StudyDesk; puzzle: Puzzle; total: number }) {
  const solution = { moves: movesOf(desk.line.value), helped: desk.helped.value };
  const reply = useAnswer(puzzle.id, () => ask<Progress>(`puzzles/${puzzle.id}/solutions`, solution));
  const helped = reply.data?.solved.find(({ id }) => id === puzzle.id)?.helped;
  return (
    <Ending won title={t.solved}>
      {reply.data ? (
        <p>
          {helped && t.withHelp} {t.progress(reply.data.solved.length, total)}
        </p>
      ) : (
        <Pending reply={reply} text={t.saving} />
      )}
      <footer>
        {puzzle.next && (
          <a class="button primary small" href={`#/puzzle/${puzzle.next}`}>
            {t.nextPuzzle}
          </a>
        )}
        <a class="button small" href="#/puzzles">
          {t.allPuzzles}
        </a>
      </footer>
    </Ending>
  );
}
