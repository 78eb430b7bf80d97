import type { DeskEvent, Hand, Result, Seat, State, Turn } from "../protocol.gen";

const DEALT = 17;

/** The desk after its next event. Pure; what did not change keeps its identity, and an unknown event only moves `seq`. */
export function fold(state: State, event: DeskEvent): State {
  const { waits, acting_host } = "waits" in event ? event : state;
  const { queue } = "queue" in event ? event : state;
  return { ...state, ...changes(state, event), waits, acting_host, queue, seq: event.seq };
}

function changes(state: State, event: DeskEvent): Partial<State> {
  const seat = (index: number, change: Partial<Seat>) =>
    state.seats.map((old, at) => (old && at === index ? { ...old, ...change } : old));
  const hand = (change: (old: Hand) => Partial<Hand>) => state.hand && { ...state.hand, ...change(state.hand) };
  const turn = (next: Turn | null) => ({ turn: next, phase: next?.kind === "play" ? ("play" as const) : state.phase });

  switch (event.type) {
    case "seated": {
      const { player, ready, total, host } = event;
      const newcomer = { player, ready, total, online: true, stand_in: false, gone: false, count: 0, cards: null };
      return { host, seats: state.seats.map((old, at) => (at === event.seat ? newcomer : old)) };
    }
    case "left":
      return { host: event.host, seats: state.seats.map((old, at) => (at === event.seat ? null : old)) };
    case "renamed":
      return { seats: seat(event.seat, { player: event.player }) };
    case "ready":
      return { seats: seat(event.seat, { ready: event.ready }) };
    case "presence": {
      const { online, stand_in, gone } = event;
      return { seats: seat(event.seat, { online, stand_in, gone }), turn: event.turn };
    }
    case "access":
      return { invite: event.invite, code: event.code, kept_out: event.kept_out };
    case "options":
      return { options: event.options, seats: state.seats.map((old) => old && { ...old, ready: old.player.bot }) };
    case "dealt":
      return {
        phase: "bid",
        turn: event.turn,
        match: event.match,
        board: event.board,
        boards_left: event.boards_left,
        seats: state.seats.map(
          (old, at) => old && { ...old, ready: false, count: DEALT, cards: event.open_cards[at] ?? null },
        ),
        hand: {
          id: event.hand,
          cards: event.cards,
          bids: [],
          doubles: [],
          moves: [],
          landlord: null,
          kitty: null,
          stake: null,
          wild: null,
          open: event.open,
        },
      };
    case "bid": {
      const bid = { seat: event.seat, value: event.value, by: event.by };
      return { ...turn(event.turn), hand: hand((old) => ({ bids: [...old.bids, bid] })) };
    }
    case "landlord": {
      const { kitty, stake, wild } = event;
      const shown = state.seats[event.seat]?.cards;
      const gained = event.seat === state.you ? kitty : [];
      return {
        ...turn(event.turn),
        seats: seat(event.seat, { count: DEALT + kitty.length, cards: shown ? [...shown, ...kitty] : null }),
        hand: hand((old) => ({ landlord: event.seat, kitty, stake, wild, cards: [...old.cards, ...gained] })),
      };
    }
    case "doubled": {
      const double = { seat: event.seat, double: event.double, factor: event.factor, by: event.by };
      return { ...turn(event.turn), hand: hand((old) => ({ doubles: [...old.doubles, double] })) };
    }
    case "shown":
      return { seats: seat(event.seat, { cards: event.cards }), hand: hand(() => ({ open: event.open })) };
    case "played": {
      const shown = state.seats[event.seat]?.cards?.filter((card) => !event.cards.includes(card)) ?? null;
      const move = { seat: event.seat, cards: event.cards, combo: event.combo, by: event.by };
      const kept = (cards: string[]) =>
        move.seat === state.you ? cards.filter((card) => !move.cards.includes(card)) : cards;
      return {
        ...turn(event.turn),
        seats: seat(event.seat, { count: event.count, cards: shown }),
        hand: hand((old) => ({ moves: [...old.moves, move], cards: kept(old.cards) })),
      };
    }
    case "finished": {
      const { match, commitment, played_by, board, boards_left } = event;
      return { ...backToWait(state, event.result), match, commitment, played_by, board, boards_left };
    }
    case "voided": {
      const { match, commitment, board, boards_left } = event;
      return { ...backToWait(state, null), match, commitment, board, boards_left };
    }
    default:
      return {};
  }
}

function backToWait(state: State, result: Result | null): Partial<State> {
  const seats = state.seats.map(
    (old, at) =>
      old && { ...old, ready: old.player.bot, count: 0, cards: null, total: old.total + (result?.scores[at] ?? 0) },
  );
  return { phase: "wait", hand: null, turn: null, seats, result: result ?? state.result };
}
