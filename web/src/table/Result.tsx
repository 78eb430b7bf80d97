import type { ComponentChildren } from "preact";
import { signed } from "../account/format";
import { RatingChange } from "../account/RatingChange";
import { lazy } from "../app/lazy";
import { byRank, CardRow, laidOut } from "../cards";
import { isQueued } from "../friends/fourth";
import { Standing } from "../friends/MatchSheet";
import { isolated } from "../i18n";
import { SavePicture } from "../picture/SavePicture";
import type { Result as Outcome, State } from "../protocol.gen";
import { doubledBy, workings } from "../rules/score";
import { Avatar, Icon } from "../theme";
import { dismissed, type Ending } from "./ending";
import { Name } from "./Name";
import { roleOf, seatAt, SIDES } from "./reading";
import { causeNames, t } from "./strings";
import { seatName } from "./words";
import "./result.css";

export const Verdict = lazy(async () => (await import("../fairness/Verdict")).Verdict, { quiet: true });

export const winnerWords = (result: Outcome): string =>
  !result.winner ? t.passedOut : result.winner === "landlord" ? t.landlordWins : t.peasantsWin;
export const springWords = (result: Outcome): string =>
  result.winner === "landlord" ? causeNames.spring : t.antiSpring;

interface Props {
  ending: Ending;
  state: State;
  /** Shown above the scores. */
  children?: ComponentChildren;
}

/** Who won, what everyone was left with, and how the score was reached. */
export function Result({ ending, state, children }: Props) {
  const { result, you } = ending;
  const { wild } = result;
  const took = you !== null && result.winner !== null;
  const lost = you !== null && (result.scores[you] ?? 0) < 0;
  const players = ending.seats.map(({ player }) => player);
  const picture = async () => (await import("../picture/scores")).handPicture(result, players, winnerWords(result));
  return (
    <section class="panel result" aria-labelledby="result-title" data-result={lost || !result.winner ? "lost" : "won"}>
      <header>
        <h2 id="result-title">{!took ? winnerWords(result) : lost ? t.youLose : t.youWin}</h2>
        {took && (
          <p>
            {winnerWords(result)}
            {state.quick && <RatingChange hand={result.hand} />}
          </p>
        )}
        <button type="button" class="quiet round" aria-label={t.close} onClick={() => (dismissed.value = ending.hand)}>
          <Icon name="close" />
        </button>
        <SavePicture small picture={picture} />
      </header>
      <Standing state={state} />
      {children}
      <ul>
        {SIDES.map((side) => {
          const seat = seatAt(side, you);
          const role = roleOf(seat, result.landlord);
          const player = ending.seats[seat]?.player;
          const stayed =
            player?.bot || isQueued(state, player) || state.seats.some((now) => now?.player.id === player?.id);
          const left = result.remaining[seat] ?? [];
          const score = result.scores[seat] ?? 0;
          const doubled = doubledBy(result.doubles, seat);
          return (
            <li key={seat} data-you={seat === you || undefined}>
              {player && <Avatar player={player} role={role} />}
              <span class="result-who">
                <Name name={seatName(ending, seat)} />
                {role && <small class={role === "landlord" ? undefined : "sr-only"}>{t[role]}</small>}
                {doubled > 1 && <span class="badge red">×{doubled}</span>}
                {!stayed && <span class="badge">{t.gone}</span>}
              </span>
              <span class="result-cards">
                {left.length ? (
                  <CardRow cards={byRank(left, wild)} wild={wild} />
                ) : (
                  <CardRow {...laidOut(result.last, ending.lastCombo, wild)} />
                )}
                {!left.length && <span class="badge gold">{t.lastPlay}</span>}
              </span>
              <b class={score < 0 ? "bad" : "good"}>{signed(score)}</b>
            </li>
          );
        })}
      </ul>
      <footer>
        {result.winner && <Sum ending={ending} />}
        <Verdict result={result} tournament={state.board?.tournament} />
        <a class="button small" href={`#/replay/${encodeURIComponent(result.hand)}`}>
          {t.replay}
        </a>
      </footer>
    </section>
  );
}

/** The stake and all that multiplied it, up to what each peasant won or paid. */
function Sum({ ending }: { ending: Ending }) {
  const { result, you } = ending;
  const whose = ([peasant, other]: number[]) =>
    peasant === undefined
      ? ""
      : other !== undefined
        ? t.eachPeasant
        : peasant === you
          ? t.forYou
          : t.forOne(isolated(seatName(ending, peasant)));
  return (
    <div class="result-sum">
      {workings(result).map(({ factors, points, peasants, capped }, line) => (
        <p key={line}>
          {line === 0 && <span class="badge">{`${t.stake} ${result.stake}`}</span>}
          {factors.map(([cause, times]) => (
            <span key={cause} class="badge">
              {`${cause === "spring" ? springWords(result) : causeNames[cause]} ×${times}`}
            </span>
          ))}
          {capped && <span class="badge">{`${t.cap} ${capped}`}</span>}
          <span class="clip">
            = <b>{capped ?? points}</b> {whose(peasants)}
          </span>
        </p>
      ))}
    </div>
  );
}
