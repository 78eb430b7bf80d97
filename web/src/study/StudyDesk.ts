/** A desk that this page runs by itself, for practice and for puzzles. The server only answers what it is asked. */
import { batch, computed, signal } from "@preact/signals";
import { type Ack, fold, type Refusal } from "../net";
import type { DeskEvent, PracticeAnswer, PracticeHints, PracticeResult, PracticeRound, State } from "../protocol.gen";
import { legalPlays } from "../rules/plays";
import { react, sound } from "../table/feedback";
import type { LocalDesk } from "../table/local";
import { select } from "../table/selection";

export type Line = PracticeAnswer[];

export interface Round extends PracticeRound {
  /** Whether the player's side wins with best play, where the solver knows. */
  wins?: boolean;
}

export interface Game {
  /** The table after `line`, and what follows: the player's `answer`, then the others' until the player is on turn. */
  play(line: Line, answer?: PracticeAnswer): Promise<Ack<{ data: Round }>>;
  hints(line: Line): Promise<Ack<{ data: PracticeHints }>>;
}

/** What the browser keeps with this entry of its history, so that a reload goes on and a new visit starts afresh. */
interface Saved {
  /** The first round is what came before the player's first turn. In a `forced` one, they could only pass. */
  rounds: { answers: Line; forced: boolean }[];
  helped: boolean;
}

/** A live desk's turn ids are positive, so the table never takes one of these for a turn that it has seen. */
let lastTurn = 0;

const sleep = (ms: number) => new Promise((wake) => setTimeout(wake, ms));

export class StudyDesk implements LocalDesk {
  readonly state = signal<State | null>(null);
  readonly revealed = signal<string[][] | null>(null);
  readonly result = signal<PracticeResult | null>(null);
  readonly wins = signal(false);
  /** A move of the line that has just thrown a win away. The table waits until the player takes it back or plays on. */
  readonly blunder = signal<{ move: number; playOn: () => void } | null>(null);
  readonly error = signal<Refusal | null>(null);
  private readonly saved = signal<Saved>({ rounds: [], helped: false, ...(history.state as Partial<Saved> | null) });
  readonly line = computed(() => this.saved.value.rounds.flatMap((round) => round.answers));
  readonly helped = computed(() => this.saved.value.helped);
  readonly begun = computed(() => this.saved.value.rounds.length > 1);
  /** Rises with each request, so that the reply to an earlier one is dropped. */
  private asked = 0;
  /** Rises with each round that is played back, so that an earlier one stops. */
  private playing = 0;

  constructor(private readonly game: Game) {}

  readonly send = async (intent: string, payload: object): Promise<Ack> => {
    if (intent !== "hand:hint") return this.answer(intent === "hand:show" ? { show: true } : answerIn(payload));
    const playing = this.playing;
    const ack = await this.game.hints(this.line.value);
    if (!ack.ok) return ack;
    if (this.playing === playing) this.markHelped();
    return { ok: true, ...ack.data };
  };

  /** Shows the table as it is after these rounds. If that fails, the table stays as it was. */
  async load(rounds = this.saved.value.rounds): Promise<Ack> {
    const asked = ++this.asked;
    this.error.value = null;
    const ack = await this.game.play(rounds.flatMap((round) => round.answers));
    if (asked !== this.asked) return { ok: true };
    if (!ack.ok) {
      this.error.value = ack.error;
      return ack;
    }
    batch(() => {
      this.save({ rounds: rounds.length ? rounds : [{ answers: ack.data.answers, forced: false }] });
      this.revealed.value = this.result.value = this.blunder.value = null;
      this.show(ack.data.state);
      select([]);
    });
    void this.playBack(ack.data, false);
    return { ok: true };
  }

  /** Goes back to the player's last real choice. */
  undo(): Promise<Ack> {
    const rounds = [...this.saved.value.rounds];
    while (rounds.length > 1 && rounds.pop()?.forced);
    return this.load(rounds);
  }

  restart(): Promise<Ack> {
    return this.load([]);
  }

  markHelped(): void {
    this.save({ helped: true });
  }

  close(): void {
    this.asked++;
    this.playing++;
  }

  private async answer(answer: PracticeAnswer): Promise<Ack> {
    const [asked, forced] = [++this.asked, mustPass(this.state.value)];
    const ack = await this.game.play(this.line.value, answer);
    if (asked !== this.asked) return { ok: true };
    if (!ack.ok) return ack;
    this.save({ rounds: [...this.saved.value.rounds, { answers: ack.data.answers, forced }] });
    void this.playBack(ack.data, true);
    return { ok: true };
  }

  /** Shows the round's events one by one. If the first is the player's `own` move, it needs no pause. */
  private async playBack(
    { state, events, answers, result, pause_ms, wins = false }: Round,
    own: boolean,
  ): Promise<void> {
    const playing = ++this.playing;
    const stillOn = async (wait: Promise<unknown>) => wait.then(() => playing === this.playing);
    const blundered = own && this.wins.value && !wins;
    this.wins.value = wins;
    for (const [at, event] of events.entries()) {
      const atOnce = (own && at === 0) || event.type === "landlord";
      if (!atOnce && !(await stillOn(sleep(pause_ms)))) return;
      if (blundered && at === 1 && !(await stillOn(this.pointOut(this.line.value.length - answers.length)))) return;
      this.apply(event);
    }
    if (!result) return;
    this.revealed.value = result.remaining;
    if (events.length && !(await stillOn(sleep(pause_ms)))) return;
    const score = result.scores[state.you ?? 0];
    if (score && events.length) sound(score > 0 ? "win" : "lose");
    this.result.value = result;
  }

  private async pointOut(move: number): Promise<void> {
    await new Promise<void>((playOn) => (this.blunder.value = { move, playOn }));
    this.blunder.value = null;
  }

  private apply(event: DeskEvent): void {
    const before = this.state.value;
    if (!before) return;
    const after = fold(before, event);
    batch(() => {
      this.show(after);
      react(event, before, after);
    });
  }

  private show(state: State): void {
    this.state.value = { ...state, turn: state.turn && { ...state.turn, id: --lastTurn } };
  }

  private save(change: Partial<Saved>): void {
    this.saved.value = { ...this.saved.value, ...change };
    history.replaceState(this.saved.value, "");
  }
}

function mustPass(state: State | null): boolean {
  const [hand, beat] = [state?.hand, state?.turn?.beat];
  return Boolean(hand && beat && !legalPlays(hand.cards, beat, hand.wild).length);
}

function answerIn({ value, factor, cards, combo }: PracticeAnswer): PracticeAnswer {
  return { value, factor, cards, combo };
}
