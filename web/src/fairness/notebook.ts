/** What this browser saw for itself of each deal. The check trusts these notes, never the server's later word. */
import type { Shelf } from "../net/storage";
import type { DeskEvent, Hand, Result, State } from "../protocol.gen";
import type { DealModes } from "./deal";

const KEPT = 30;

export interface Note {
  desk: string;
  seat: number;
  commitment: string;
  /** What this browser sent with Ready. */
  entropy?: string;
  /** The seat has not been unready since, so no other device can have replaced that entropy. */
  standing?: boolean;
  /** The cards came while it was standing: the server had that entropy, and must have used it. */
  owed?: boolean;
  /** The seats that were shown as bots, whose entropy must be empty. */
  bots?: boolean[];
  hand?: string;
  deal?: number;
  /** Cards were dealt again although not everyone had passed. */
  strayDeal?: boolean;
  /** The cards seen with each seat. Until `kitty` is known, a redeal may have replaced them unseen. */
  seen?: string[][];
  kitty?: string[];
  /** The desk's rules when this browser first saw the hand. */
  modes?: DealModes;
  /** The desk dealt a tournament's board, which takes no entropy. */
  board?: boolean;
  /** The rank that was turned up with the kitty. */
  wild?: string | null;
}

export class Notebook {
  constructor(private readonly shelf: Pick<Shelf, "get" | "set">) {}

  /** The entropy to ready with. It is made only now that the server is committed, and once for each commitment. */
  entropyFor(state: State): string {
    const note = this.edit(state, (note) => {
      note.entropy ??= [...crypto.getRandomValues(new Uint8Array(32))].map((byte) => (byte % 16).toString(16)).join("");
      note.standing = true;
    });
    return note?.entropy ?? "";
  }

  sawState(state: State): void {
    if (state.result) this.close(state, state.result);
    this.edit(state, (note) => {
      delete note.deal; // events may have been missed, a redeal among them
      if (state.hand) sawCards(note, state, state.hand);
      else if (!isReady(state)) note.standing = false;
    });
  }

  sawEvent(event: DeskEvent, before: State, after: State): void {
    if (event.type === "dealt") {
      this.edit(before, (note) => {
        const bids = before.hand?.bids;
        const due = bids ? (note.deal ?? event.deal - 1) + 1 : 0;
        const passedOut = !bids || (bids.length === 3 && bids.every((bid) => bid.value === 0));
        if (!bids) note.owed = note.standing && isReady(before);
        if (!passedOut || event.deal !== due) note.strayDeal = true;
        note.hand = event.hand;
        note.deal = event.deal;
      });
    }
    const { hand } = after;
    if (hand) this.edit(after, (note) => sawCards(note, after, hand));
    else if (!before.hand && isReady(before) && !isReady(after)) this.edit(after, (note) => (note.standing = false));
  }

  /** The note on a finished hand. One whose entropy was used comes first, whatever commitment it was given for. */
  noteFor(player: string, { hand, fairness }: Result): Note | undefined {
    const notes = this.notes(player);
    const seen = notes.find((note) => note.hand === hand);
    const used = notes.find((note) => !note.hand && note.entropy && fairness.entropy.includes(note.entropy));
    return used ? { ...seen, ...used } : seen;
  }

  /** Ties a note to a hand that was dealt and finished while this browser was away. */
  private close(state: State, result: Result): void {
    const player = playerOf(state);
    const notes = player ? this.notes(player) : [];
    const note = notes.find((note) => !note.hand && note.commitment === result.fairness.commitment);
    if (!player || !note) return;
    note.hand = result.hand;
    this.shelf.set(`deals:${player}`, notes);
  }

  private notes(player: string): Note[] {
    const stored = this.shelf.get<Note[]>(`deals:${player}`);
    return Array.isArray(stored) ? stored : [];
  }

  private edit(state: State, change: (note: Note) => unknown): Note | undefined {
    const player = playerOf(state);
    if (!player || state.you === null) return;
    const { desk, commitment, hand, you: seat } = state;
    const notes = this.notes(player);
    const note = notes.find((old) => hand && old.hand === hand.id) ??
      notes.find((old) => !old.hand && old.desk === desk && old.commitment === commitment) ?? {
        desk,
        seat,
        commitment,
      };
    if (!note.hand) note.seat = seat;
    note.board ??= Boolean(state.board);
    if (hand) note.bots ??= state.seats.map((held) => held?.player.bot === true);
    change(note);
    if (note.hand || note.entropy) {
      this.shelf.set(`deals:${player}`, [note, ...notes.filter((old) => old !== note)].slice(0, KEPT));
    }
    return note;
  }
}

function playerOf({ you, seats }: State): string | undefined {
  return you === null ? undefined : seats[you]?.player.id;
}

function isReady({ you, seats }: State): boolean {
  return you !== null && seats[you]?.ready === true;
}

function sawCards(note: Note, { options: { wild, no_shuffle }, seats }: State, hand: Hand): void {
  const earlier = note.kitty ? note.seen : undefined;
  note.hand = hand.id;
  note.modes ??= { wild, no_shuffle };
  if (hand.kitty && !note.kitty) note.wild = hand.wild;
  note.kitty ??= hand.kitty ?? undefined;
  note.seen = [0, 1, 2].map((seat) => {
    const played = hand.moves.flatMap((move) => (move.seat === seat ? move.cards : []));
    const held = seat === note.seat ? hand.cards : (seats[seat]?.cards ?? []);
    return [...new Set([...(earlier?.[seat] ?? []), ...held, ...played])];
  });
}
