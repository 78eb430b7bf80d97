import type { Listing, Phase, Player, State } from "../protocol.gen";

export type ListedDesk = Listing & { left: number[]; node: string | null };
export type ShownDesk = State & { node: string | null };

export interface Load {
  moves_per_second: number;
  move_ms: number;
  commit_ms: number;
  lag_ms: number;
  cpu: number;
  bot_cpu: number;
  bot_queue: number;
  bot_late_ms: number;
}

export interface Sample extends Load {
  at: string;
  connections: number;
  desks: number;
}

export interface Summary {
  connections: number;
  desks: Record<Phase, number>;
  offline: number;
  samples: Sample[];
}

export interface NodeStatus {
  node: string;
  draining: boolean;
  connections: number;
  desks: number;
  load: Load;
}

export interface ListedPlayer {
  player: Player;
  username: string | null;
  desk: string | null;
  created_at: string;
  seen_at: string;
  banned: boolean;
  muted_until: string | null;
  approved: boolean;
  moderator: boolean;
}

export interface OfflineEntry {
  player: Player;
  desk: string;
  seat: number;
}

export interface LogEntry {
  at: string;
  address: string;
  action: string;
  target: string;
  name: string | null;
  detail: string;
  moderator: string | null;
  username: string | null;
}

export interface Duties {
  moderator: string | null;
  admit: string;
  reports: number;
  waiting: number;
}

export interface Report {
  id: string;
  at: string;
  reason: "chat" | "name" | "cheating" | "other";
  note: string;
  outcome: "muted" | "banned" | "closed" | null;
  /** Null, here and in `chat`, once they have deleted their data. */
  player: Player | null;
  name: string;
  banned: boolean;
  reporter: Player;
  chat: { at: string; player: Player | null; text: string | null; phrase: string | null }[];
}
