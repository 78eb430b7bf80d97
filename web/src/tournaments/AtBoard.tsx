/** What the table shows at a tournament's board, in place of an ordinary desk's mode, wait panel and Ready. */
import { useEffect } from "preact/hooks";
import { go } from "../app/route";
import { useAction } from "../app/useAction";
import { strings } from "../i18n";
import { send, whileMoving } from "../net";
import type { Board, State } from "../protocol.gen";
import type { Ending } from "../table/ending";
import { Result } from "../table/Result";
import { Icon } from "../theme";
import { play, reported } from "./actions";
import { Comparison } from "./Comparison";
import { pathOf } from "./paths";
import { Awaited } from "./Progress";
import { t as shared } from "./strings";
import { followBoards } from "./usher";
import { useTournament } from "./useTournament";
import { titleOf, whichBoard } from "./words";

followBoards();

const t = strings({
  next: ["Next board", "下一副"],
  finish: ["See how you did", "查看总成绩"],
  noHelp: ["Everyone gets these cards. No hints, no autoplay.", "人人都打这副牌，没有提示，也不能托管。"],
});

/** In the bar: which board this is, as a way to the standings. */
export function BoardTag({ board: next, ending }: { board: Board; ending: Ending | null }) {
  const board = { ...next, number: ending?.result.board ?? next.number };
  const words = whichBoard(board).join(" · ");
  return (
    <>
      <button
        class="glass round counted"
        aria-label={`${shared.standings}, ${words}`}
        title={shared.standings}
        onClick={() => go(pathOf(board.tournament))}
      >
        <Icon name="trophy" />
        <span class="count">{`${board.number}/${board.of}`}</span>
      </button>
      <span class="table-mode board-tag">
        {whichBoard(board).map((part) => (
          <span key={part}>{part}</span>
        ))}
      </span>
    </>
  );
}

/** Between hands: the last result among the others on those cards, and what the tournament waits for. */
export function BoardPanel({ state, board, ending }: { state: State; board: Board; ending: Ending | null }) {
  const { data: tournament, reload } = useTournament({ id: board.tournament, limit: 1 });
  const at = (ending?.result.board ?? 0) - 1;
  const deal = tournament?.deals[at];
  // The desk never tells a board's seed. The tournament does, once the board closes.
  const unsealed = ending && {
    ...ending,
    result: { ...ending.result, fairness: { ...ending.result.fairness, seed: deal?.seed ?? null } },
  };
  useEffect(() => reload?.(), [ending?.hand]);
  return (
    <>
      {unsealed && (
        <Result ending={unsealed} state={state}>
          <Comparison deal={deal} own={tournament?.you?.standing?.boards[at]} />
        </Result>
      )}
      <div class="wait-panel">
        {!ending && (
          <>
            <p class="wait-title">
              <bdi>{tournament && titleOf(tournament)}</bdi>
            </p>
            <p>{[...whichBoard(board), ...(board.desk ? [shared.desk(board.desk)] : [])].join(" · ")}</p>
            {state.boards_left > 0 && <p class="countdown">{t.noHelp}</p>}
          </>
        )}
        {tournament?.stage && (
          <p class="countdown progress" role="timer">
            <Icon name="clock" /> <Awaited tournament={tournament} />
          </p>
        )}
      </div>
    </>
  );
}

/** After a solo board: on to the next one, or after the last to the standings. */
export function NextBoard({ board }: { board: Board }) {
  const [, run] = useAction();
  const more = board.number < board.of;
  const finish = () =>
    whileMoving(async () => {
      go(pathOf(board.tournament), true);
      await reported(send("desk:leave"));
    });
  return (
    <button type="button" class="primary wide" onClick={() => run(more ? () => play(board.tournament) : finish)}>
      {more ? t.next : t.finish}
    </button>
  );
}
