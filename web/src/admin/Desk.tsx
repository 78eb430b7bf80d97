import "./desk.css";
import { useEffect } from "preact/hooks";
import { byRank, CardRow, laidOut, wildName } from "../cards";
import { describeRules } from "../friends/rules";
import type { Hand, Move, Seat } from "../protocol.gen";
import { Icon } from "../theme";
import { proposed } from "./proposal";
import { closeDesk } from "./actions";
import { kindOf, Person, PhaseBadge, Trouble } from "./parts";
import { useLive } from "./server";
import { t } from "./strings";
import type { ShownDesk } from "./types";

/** One desk. The server sends an admin what it sends a watcher, so only open hands show. */
export function Desk({ argument }: { argument: string }) {
  const { data: desk, error } = useLive<ShownDesk>(`desks/${encodeURIComponent(argument)}`, 1000);
  const gone = error?.code === "not_found";
  useEffect(() => {
    // A desk that was found by its code is followed by its id, which never changes.
    if (desk && desk.desk !== argument) location.replace(`#/desk/${desk.desk}`);
  }, [desk?.desk, argument]);
  return (
    <>
      <div class="row spread">
        <h1>
          {t.desk} <code>{argument}</code>
        </h1>
        {desk && (
          <button class="danger small" onClick={() => (proposed.value = closeDesk(desk.desk))}>
            {t.closeDesk}
          </button>
        )}
      </div>
      {gone ? <p class="panel muted vacant">{t.deskGone}</p> : <Trouble error={error} />}
      {desk && <Facts desk={desk} />}
      {desk && <Felt desk={desk} />}
      {desk?.hand && desk.hand.moves.length > 0 && <Moves desk={desk} hand={desk.hand} />}
    </>
  );
}

function Facts({ desk }: { desk: ShownDesk }) {
  return (
    <div class="row facts muted">
      <PhaseBadge phase={desk.phase} />
      <span>{kindOf(desk)}</span>
      <span>{describeRules(desk.options).join(" · ")}</span>
      <span>{t.watchers(desk.watchers)}</span>
      <span>
        {t.node} <code>{desk.node ?? "–"}</code>
      </span>
      {desk.hand && (
        <span>
          {t.hand} <code>{desk.hand.id}</code>
        </span>
      )}
      {desk.result && <a href={`#/replay/${desk.result.hand}`}>{t.lastHand}</a>}
    </div>
  );
}

function Felt({ desk }: { desk: ShownDesk }) {
  const { hand } = desk;
  return (
    <div class="felt watched">
      {hand && (
        <div class="row watched-kitty">
          <CardRow
            cards={hand.kitty ?? [null, null, null]}
            size="2.75rem"
            wild={hand.wild}
            label={hand.kitty ? undefined : t.kitty}
          />
          {hand.stake !== null && <span class="badge gold">{t.stake(hand.stake)}</span>}
          {hand.wild && <span class="badge gold">{wildName(hand.wild)}</span>}
        </div>
      )}
      {desk.seats.map((seat, index) =>
        seat ? (
          <Place key={index} desk={desk} seat={seat} index={index} />
        ) : (
          <div key={index} class="watched-seat watched-empty">
            {t.emptySeat}
          </div>
        ),
      )}
    </div>
  );
}

function Place({ desk: { hand, turn, options }, seat, index }: { desk: ShownDesk; seat: Seat; index: number }) {
  const role = !hand || hand.landlord === null ? null : hand.landlord === index ? "landlord" : "peasant";
  const move = hand?.moves.slice(-3).find((each) => each.seat === index);
  const bid = hand?.landlord === null ? hand.bids.slice(-3).find((each) => each.seat === index) : undefined;
  return (
    <div class="watched-seat" aria-current={turn?.seat === index}>
      <Person player={seat.player} role={role} />
      <div class="row">
        {role === "landlord" && <span class="badge gold">{t.landlord}</span>}
        {seat.gone ? (
          <span class="badge red">{t.left}</span>
        ) : (
          !seat.online && <span class="badge red">{t.offline}</span>
        )}
        {seat.stand_in && <span class="badge">{t.standIn}</span>}
        {seat.ready && <span class="badge">{t.ready}</span>}
        <span>{t.total(seat.total)}</span>
      </div>
      {hand && (
        <>
          <div class="row watched-held">
            <CardRow
              cards={seat.cards ? byRank(seat.cards, hand.wild) : Array<null>(seat.count).fill(null)}
              size="1.5rem"
              wild={hand.wild}
            />
            {t.cards(seat.count)}
          </div>
          <div class="watched-play">
            {turn?.seat === index ? (
              <b>
                <Icon name="clock" /> {t.seconds(Math.ceil(turn.ms_left / 1000))}
              </b>
            ) : move ? (
              <Played move={move} hand={hand} size="3.25rem" />
            ) : (
              bid && (!bid.value ? t.pass : options.bidding === "rob" ? t.claims : t.bidOf(bid.value))
            )}
          </div>
        </>
      )}
    </div>
  );
}

function Moves({ desk, hand }: { desk: ShownDesk; hand: Hand }) {
  return (
    <section class="panel stack">
      <h2>{t.moves}</h2>
      <ol class="watched-moves">
        {hand.moves.map((move, index) => (
          <li key={index}>
            <bdi class="clip muted">{desk.seats[move.seat]?.player.name}</bdi>
            <Played move={move} hand={hand} size="2rem" />
          </li>
        ))}
      </ol>
    </section>
  );
}

function Played({ move, hand, size }: { move: Move; hand: Hand; size: string }) {
  return move.cards.length ? (
    <CardRow {...laidOut(move.cards, move.combo, hand.wild)} size={size} />
  ) : (
    <span>{t.pass}</span>
  );
}
