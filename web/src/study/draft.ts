/** A position as it is being set up. It need not be playable yet. */
import { computed, signal } from "@preact/signals";
import { refusalText } from "../i18n/refusals";
import type { OpenPosition } from "../protocol.gen";
import { MOST_CARDS } from "./position";
import { ask } from "./solver";
import { t } from "./strings";

/** The place of the play to beat, after those of the three hands. */
export const BEAT = 3;

export class Draft {
  /** Each hand and the play to beat, in the order entered, so that the last card can be taken back. */
  readonly piles = signal(["", "", "", ""]);
  readonly seats = signal(2);
  readonly turn = signal(0);
  /** How many seats before the turn the play to beat was made. */
  readonly back = signal(1);
  /** By pile, text that has not become cards, and why not once that is known. */
  readonly typed = signal<({ text: string; fault?: string } | undefined)[]>([]);

  readonly inUse = computed(() => [...Array(this.seats.value).keys(), BEAT]);
  readonly position = computed<OpenPosition>(() => {
    const [seats, ranks] = [this.seats.value, this.piles.value[BEAT]];
    const turn = Math.min(this.turn.value, seats - 1);
    const seat = (turn + seats - Math.min(this.back.value, seats - 1)) % seats;
    return { hands: this.piles.value.slice(0, seats), turn, beat: ranks ? { seat, ranks } : null };
  });

  constructor(position: OpenPosition | null) {
    if (!position) return;
    const { hands, turn, beat } = position;
    this.piles.value = [0, 1, 2].map((seat) => hands[seat] ?? "").concat(beat?.ranks ?? "");
    this.seats.value = hands.length;
    this.turn.value = turn;
    if (beat) this.back.value = (turn - beat.seat + hands.length) % hands.length;
  }

  pile(at: number): string {
    return this.piles.value[at] ?? "";
  }

  private set(at: number, ranks: string): void {
    this.piles.value = this.piles.value.map((old, place) => (place === at ? ranks : old));
    this.type(at, undefined);
  }

  /** Changes a pile by a tap, once whatever was typed for it has become cards. */
  async tap(at: number, change: (ranks: string) => string): Promise<void> {
    if (this.typed.value[at]) await this.read(at);
    if (!this.typed.value[at]) this.set(at, change(this.pile(at)));
  }

  mayAdd(at: number, rank: string): boolean {
    const used = this.inUse.value.flatMap((each) => [...this.pile(each)]).filter((each) => each === rank);
    return used.length < ("BR".includes(rank) ? 1 : 4) && this.pile(at).length < MOST_CARDS;
  }

  type(at: number, typed: { text: string; fault?: string } | undefined): void {
    this.typed.value = Object.assign([...this.typed.value], { [at]: typed });
  }

  /** Has the server read what was typed for a pile. If it cannot, the text stays, with the reason. */
  async read(at: number): Promise<void> {
    const text = this.typed.value[at]?.text;
    if (text === undefined) return;
    const ack = await ask<{ ranks: string }>("cards", { text });
    if (this.typed.value[at]?.text !== text) return;
    if (!ack.ok) this.type(at, { text, fault: refusalText(ack.error) });
    else if (ack.data.ranks.length > MOST_CARDS) this.type(at, { text, fault: t.tooLong(MOST_CARDS) });
    else this.set(at, ack.data.ranks);
  }

  /** Whether all that was typed has become cards. */
  async readAll(): Promise<boolean> {
    await Promise.all(this.inUse.value.map((at) => this.read(at)));
    return this.inUse.value.every((at) => !this.typed.value[at]);
  }
}
