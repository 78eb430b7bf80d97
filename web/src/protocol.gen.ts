// Generated from landlord/protocol by `make types`. Do not edit.

export type Bidding = "points" | "rob";

export type OnBidLeave = "stand_in" | "void";

export type Rotation = "in_turn" | "loser";

export interface Goal {
  hands?: number;
  wins?: number;
}

export interface Options {
  bidding: "points" | "rob";
  doubling: boolean;
  cap: number | null;
  wild: boolean;
  no_shuffle: boolean;
  open_hands: boolean;
  super_double: boolean;
  on_bid_leave: "stand_in" | "void";
  match: Goal | null;
  hints: boolean;
  counter: boolean;
  clock: number | null;
  rotation: "in_turn" | "loser" | null;
}

export type Kind = "solo" | "pair" | "trio" | "trio_solo" | "trio_pair" | "straight" | "pair_chain" | "plane" | "plane_solos" | "plane_pairs" | "four_solos" | "four_pairs" | "soft_bomb" | "bomb" | "wild_bomb" | "rocket";

export type TurnKind = "bid" | "double" | "play";

export type Level = "easy" | "club" | "champion";

export type Phase = "wait" | "bid" | "play";

export type By = "player" | "stand_in" | "bot";

export type GoneReason = "left" | "idle" | "removed" | "closed";

export type TournamentFormat = "solo" | "live";

export interface Player {
  id: string;
  name: string;
  bot: boolean;
  level?: "easy" | "club" | "champion";
  program?: boolean;
  face?: number;
}

export interface Combo {
  kind: "solo" | "pair" | "trio" | "trio_solo" | "trio_pair" | "straight" | "pair_chain" | "plane" | "plane_solos" | "plane_pairs" | "four_solos" | "four_pairs" | "soft_bomb" | "bomb" | "wild_bomb" | "rocket";
  rank: string;
  length: number;
}

export interface Turn {
  id: number;
  seat: number;
  kind: "bid" | "double" | "play";
  ms_left: number;
  ms_total: number;
  options?: number[];
  beat?: Combo | null;
}

export interface EarlyEnd {
  reason: "left" | "away";
  seat: number | null;
}

export interface Match {
  played: number;
  wins: number[];
  totals: number[];
  winners: number[] | null;
  sheet: number[][];
  players: Player[];
  ended: EarlyEnd | null;
}

export interface Bid {
  seat: number;
  value: number;
  by: "player" | "stand_in" | "bot";
}

export interface Double {
  seat: number;
  double: boolean;
  factor?: number;
  by: "player" | "stand_in" | "bot";
}

export interface Move {
  seat: number;
  cards: string[];
  combo: Combo | null;
  by: "player" | "stand_in" | "bot";
}

export interface Board {
  tournament: string;
  format: "solo" | "live";
  day: string | null;
  number: number;
  of: number;
  round: number;
  rounds: number;
  desk: number | null;
}

export interface Fairness {
  commitment: string;
  seed: string | null;
  entropy: string[];
  deal: number;
}

export interface Result {
  hand: string;
  winner: "landlord" | "peasants" | null;
  landlord: number | null;
  stake: number;
  doubles: Double[];
  bombs: number;
  spring: boolean;
  scores: number[];
  remaining: string[][];
  last: string[];
  fairness: Fairness;
  wild?: string | null;
  soft_bombs?: number;
  open?: number[];
  super_double?: boolean;
  board?: number;
}

export interface Seat {
  player: Player;
  ready: boolean;
  online: boolean;
  stand_in: boolean;
  gone: boolean;
  count: number;
  total: number;
  cards: string[] | null;
}

export interface Waiter {
  player: Player;
  online: boolean;
  total: number;
}

export interface Hand {
  id: string;
  cards: string[];
  bids: Bid[];
  doubles: Double[];
  landlord: number | null;
  kitty: string[] | null;
  stake: number | null;
  wild: string | null;
  open: number[];
  moves: Move[];
}

export interface Waits {
  idle: (number | null)[];
  bots: number | null;
  deal: number | null;
}

export interface Access {
  invite: string | null;
  code: string | null;
  kept_out: Player[];
}

export interface Boards {
  board: Board | null;
  boards_left: number;
}

export interface State {
  invite: string | null;
  code: string | null;
  kept_out: Player[];
  board: Board | null;
  boards_left: number;
  desk: string;
  seq: number;
  phase: "wait" | "bid" | "play";
  private: boolean;
  quick: boolean;
  host: number | null;
  acting_host: number | null;
  options: Options;
  match: Match | null;
  you: number | null;
  seats: (Seat | null)[];
  commitment: string;
  hand: Hand | null;
  turn: Turn | null;
  result: Result | null;
  played_by: Player[] | null;
  watchers: number;
  queue: Waiter[];
  club: string | null;
  waits: Waits;
}

export interface EventBase {
  desk: string;
  seq: number;
}

export interface SeatingEventBase {
  desk: string;
  seq: number;
  waits: Waits;
  acting_host: number | null;
}

export interface SeatedEvent {
  desk: string;
  seq: number;
  waits: Waits;
  acting_host: number | null;
  type: "seated";
  seat: number;
  player: Player;
  ready: boolean;
  total: number;
  host: number | null;
  queue: Waiter[];
}

export interface LeftEvent {
  desk: string;
  seq: number;
  waits: Waits;
  acting_host: number | null;
  type: "left";
  seat: number;
  host: number | null;
  queue: Waiter[];
}

export interface QueueEvent {
  desk: string;
  seq: number;
  type: "queue";
  queue: Waiter[];
}

export interface ReadyEvent {
  desk: string;
  seq: number;
  waits: Waits;
  acting_host: number | null;
  type: "ready";
  seat: number;
  ready: boolean;
}

export interface PresenceEvent {
  desk: string;
  seq: number;
  waits: Waits;
  acting_host: number | null;
  type: "presence";
  seat: number;
  online: boolean;
  stand_in: boolean;
  gone: boolean;
  turn: Turn | null;
}

export interface RenamedEvent {
  desk: string;
  seq: number;
  type: "renamed";
  seat: number;
  player: Player;
}

export interface AccessEvent {
  desk: string;
  seq: number;
  invite: string | null;
  code: string | null;
  kept_out: Player[];
  type: "access";
}

export interface OptionsEvent {
  desk: string;
  seq: number;
  type: "options";
  options: Options;
}

export interface DealtEvent {
  desk: string;
  seq: number;
  board: Board | null;
  boards_left: number;
  type: "dealt";
  hand: string;
  deal: number;
  cards: string[];
  open: number[];
  open_cards: (string[] | null)[];
  turn: Turn | null;
  match: Match | null;
}

export interface BidEvent {
  desk: string;
  seq: number;
  seat: number;
  value: number;
  by: "player" | "stand_in" | "bot";
  type: "bid";
  turn: Turn | null;
}

export interface LandlordEvent {
  desk: string;
  seq: number;
  type: "landlord";
  seat: number;
  kitty: string[];
  stake: number;
  wild: string | null;
  turn: Turn | null;
}

export interface DoubledEvent {
  desk: string;
  seq: number;
  seat: number;
  double: boolean;
  factor?: number;
  by: "player" | "stand_in" | "bot";
  type: "doubled";
  turn: Turn | null;
}

export interface ShownEvent {
  desk: string;
  seq: number;
  type: "shown";
  seat: number;
  cards: string[];
  open: number[];
}

export interface PlayedEvent {
  desk: string;
  seq: number;
  seat: number;
  cards: string[];
  combo: Combo | null;
  by: "player" | "stand_in" | "bot";
  type: "played";
  count: number;
  turn: Turn | null;
}

export interface FinishedEvent {
  desk: string;
  seq: number;
  waits: Waits;
  acting_host: number | null;
  board: Board | null;
  boards_left: number;
  type: "finished";
  result: Result;
  played_by: Player[];
  match: Match | null;
  commitment: string;
}

export interface VoidedEvent {
  desk: string;
  seq: number;
  waits: Waits;
  acting_host: number | null;
  board: Board | null;
  boards_left: number;
  type: "voided";
  reason: string;
  match: Match | null;
  commitment: string;
}

export interface ClosedEvent {
  desk: string;
  seq: number;
  type: "closed";
  reason: string;
}

export type DeskEvent = SeatedEvent | LeftEvent | QueueEvent | ReadyEvent | PresenceEvent | RenamedEvent | AccessEvent | OptionsEvent | DealtEvent | BidEvent | LandlordEvent | DoubledEvent | ShownEvent | PlayedEvent | FinishedEvent | VoidedEvent | ClosedEvent;

export interface ListedSeat {
  player: Player;
  ready: boolean;
  online: boolean;
}

export interface Listing {
  desk: string;
  phase: "wait" | "bid" | "play";
  private: boolean;
  quick: boolean;
  seats: (ListedSeat | null)[];
  options: Options;
}

export interface TimedBid {
  seat: number;
  value: number;
  by: "player" | "stand_in" | "bot";
  ms: number;
}

export interface TimedDouble {
  seat: number;
  double: boolean;
  factor?: number;
  by: "player" | "stand_in" | "bot";
  ms: number;
}

export interface TimedMove {
  seat: number;
  cards: string[];
  combo: Combo | null;
  by: "player" | "stand_in" | "bot";
  ms: number;
}

export interface Record {
  format: number;
  id: string;
  desk: string;
  quick: boolean;
  options: Options;
  started_at: string;
  ended_at: string;
  players: Player[];
  hands: string[][];
  kitty: string[];
  bids: TimedBid[];
  doubles: TimedDouble[];
  moves: TimedMove[];
  result: Result;
  board?: Board;
}

export type Discount = "stand_in" | "repeat" | "newcomer";

export interface Account {
  username: string | null;
}

export interface AccountStatus {
  username: string | null;
  muted_ms: number;
}

export interface HandSummary {
  id: string;
  ended_at: string;
  quick: boolean;
  wild: boolean;
  players: Player[];
  seat: number;
  landlord: number | null;
  score: number;
  rating: number | null;
  rating_change: number | null;
  discount: "stand_in" | "repeat" | "newcomer" | null;
  absent: boolean;
  board: Board | null;
}

export interface Ranked {
  player: Player;
  rating: number;
  hands: number;
}

export interface Tally {
  hands: number;
  wins: number;
}

export interface Rating {
  rating: number | null;
  hands: number;
  chart: number[];
}

export interface Profile {
  rating: number | null;
  hands: number;
  chart: number[];
  player: Player;
  wild: Rating;
  landlord: Tally;
  peasant: Tally;
}

export type Grade = "good" | "fair" | "poor" | "untested";

export interface Mistake {
  move: number;
  played: string[];
  better: string[];
  combo?: Combo;
  cost: number;
}

export interface LineMove {
  cards: string[];
  combo?: Combo;
}

export interface Alternative {
  cards: string[];
  combo?: Combo;
  chance: number;
  played: boolean;
  advised: boolean;
  line: LineMove[];
}

export interface PlayReview {
  move: number;
  cost: number;
  alternatives: Alternative[];
}

export interface CallOption {
  value: number;
  points: number;
}

export interface CallReview {
  kind: "bid" | "double";
  step: number;
  said: number;
  advised: number;
  cost: number;
  mistake: boolean;
  options: CallOption[];
}

export interface SmallLosses {
  moves: number[];
  cost: number;
}

export interface LosingMove {
  move: number;
  better: string[];
}

export interface Hindsight {
  lost_from: number;
  lost_by: LosingMove | null;
}

export interface Review {
  seat: number;
  chances: number[];
  mistakes: Mistake[];
  small_losses: SmallLosses | null;
  grade: "good" | "fair" | "poor" | "untested";
  calls: CallReview[];
  plays: PlayReview[];
  hindsight: Hindsight | null;
}

export interface PracticeAnswer {
  value?: number;
  factor?: number;
  show?: boolean;
  cards?: string[];
  combo?: Combo | null;
}

export interface PracticeResult {
  landlord: number | null;
  scores: number[];
  remaining: string[][];
}

export interface PracticeRound {
  state: State;
  events: (SeatedEvent | LeftEvent | QueueEvent | ReadyEvent | PresenceEvent | RenamedEvent | AccessEvent | OptionsEvent | DealtEvent | BidEvent | LandlordEvent | DoubledEvent | ShownEvent | PlayedEvent | FinishedEvent | VoidedEvent | ClosedEvent)[];
  answers: PracticeAnswer[];
  result: PracticeResult | null;
  pause_ms: number;
}

export interface PracticeHints {
  plays: string[][];
  combos: (Combo | null)[];
}

export interface PlayToBeat {
  seat: number;
  ranks: string;
}

export interface OpenPosition {
  hands: string[];
  turn: number;
  beat: PlayToBeat | null;
}

export interface TypedCards {
  ranks: string;
}

export interface Verdict {
  wins: boolean;
  moves: string[];
}

export interface Continuation {
  wins: boolean;
  moves: string[];
}

export interface Puzzle {
  id: string;
  level: number;
  position: OpenPosition;
  next: string | null;
}

export interface DailyPuzzle {
  id: string;
  day: string;
}

export interface Ladder {
  levels: string[][];
  daily: DailyPuzzle;
}

export interface SolvedPuzzle {
  id: string;
  helped: boolean;
}

export interface Progress {
  solved: SolvedPuzzle[];
}

export type TournamentStatus = "open" | "running" | "ended";

export type Admission = "anyone" | "accounts" | "approved";

export type EntryState = "pending" | "in" | "withdrawn" | "removed";

export type Stage = "between" | "seating" | "playing" | "break";

export interface BoardResult {
  hand: string;
  seat: number;
  score: number;
  percent: number;
  landlord: number | null;
}

export interface Reference {
  hand: string;
  landlord: number | null;
  scores: number[];
  percents: (number | null)[];
}

export interface ScoreCount {
  score: number;
  count: number;
}

export interface TournamentBoard {
  commitment: string;
  closed: boolean;
  seed: string | null;
  visible: boolean;
  reference: Reference | null;
  field: ScoreCount[][] | null;
}

export interface Standing {
  player: Player;
  place: number;
  percent: number;
  boards: (BoardResult | null)[];
  played: number;
  state: "pending" | "in" | "withdrawn" | "removed";
  desk: number | null;
  playing: boolean;
}

export interface OwnEntry {
  state: "pending" | "in" | "withdrawn" | "removed";
  next: number | null;
  desk: string | null;
  listed: boolean;
  standing: Standing | null;
}

export interface TournamentBase {
  id: string;
  name: string;
  format: "solo" | "live";
  status: "open" | "running" | "ended";
  day: string | null;
  club: string | null;
  created_at: string;
  boards: number;
  rounds: number;
  entrants: number;
}

export interface TournamentSummary {
  id: string;
  name: string;
  format: "solo" | "live";
  status: "open" | "running" | "ended";
  day: string | null;
  club: string | null;
  created_at: string;
  boards: number;
  rounds: number;
  entrants: number;
  directing: boolean;
  state: "pending" | "in" | "withdrawn" | "removed" | null;
  played: number;
  place: number | null;
  percent: number | null;
}

export interface AdminTournament {
  id: string;
  name: string;
  format: "solo" | "live";
  status: "open" | "running" | "ended";
  day: string | null;
  club: string | null;
  created_at: string;
  boards: number;
  rounds: number;
  entrants: number;
  director: Player | null;
  message: string | null;
}

export interface Tournament {
  id: string;
  name: string;
  format: "solo" | "live";
  status: "open" | "running" | "ended";
  day: string | null;
  club: string | null;
  created_at: string;
  boards: number;
  rounds: number;
  entrants: number;
  director: Player | null;
  directing: boolean;
  options: Options;
  admit: "anyone" | "accounts" | "approved";
  invite: string | null;
  code: string | null;
  message: string | null;
  ms_left: number | null;
  round: number;
  board: number;
  stage: "between" | "seating" | "playing" | "break" | null;
  stage_ms_left: number | null;
  paused: boolean;
  desks_playing: number;
  still_playing: Player[];
  deals: TournamentBoard[];
  standings: Standing[];
  pending: Player[];
  removed: Player[];
  you: OwnEntry | null;
}

export interface Days {
  streak: number;
  days: TournamentSummary[];
  next: string | null;
}

export interface TournamentMessage {
  tournament: string;
  name: string;
  text: string;
}

export type ClubRole = "owner" | "member" | "pending" | "removed";

export interface ClubSummary {
  id: string;
  name: string;
  role: "owner" | "member" | "pending" | "removed";
}

export interface ClubPreview {
  name: string;
  approval: boolean;
  role: "owner" | "member" | "pending" | "removed" | null;
}

export interface ClubMember {
  player: Player;
  role: "owner" | "member" | "pending" | "removed";
  here: boolean;
}

export interface ClubDesk {
  desk: string;
  number: number;
  phase: "wait" | "bid" | "play";
  seats: (ListedSeat | null)[];
  queue: Player[];
}

export interface Club {
  id: string;
  name: string;
  role: "owner" | "member" | "pending" | "removed";
  invite: string;
  options: Options;
  approval: boolean;
  members: ClubMember[];
  desks: ClubDesk[];
  hands: number;
  evening: string;
}

export interface ClubScore {
  player: Player;
  score: number;
  hands: number;
  wins: number;
}

export interface ClubScores {
  tonight: ClubScore[];
  week: ClubScore[];
  all_time: ClubScore[];
}

export interface HeadToHead {
  player: Player;
  against: number;
  against_wins: number;
  points: number;
  together: number;
  together_wins: number;
}

export interface ClubHand {
  id: string;
  ended_at: string;
  players: Player[];
  landlord: number;
  scores: number[];
}
