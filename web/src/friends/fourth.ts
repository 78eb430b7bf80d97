/** The fourth person: the little that every table needs to know of the queue. The rest loads on demand. */
import { lazy } from "../app/lazy";
import { me } from "../net";
import type { Player, State } from "../protocol.gen";

export const QueuePlace = lazy(async () => (await import("./Queue")).QueuePlace, { quiet: true });
export const QueueButtons = lazy(async () => (await import("./Queue")).QueueButtons, { quiet: true });
export const QueueRow = lazy(async () => (await import("./Queue")).QueueRow, { quiet: true });
export const QueueLine = lazy(async () => (await import("./Queue")).QueueLine, { quiet: true });
export const QueueList = lazy(async () => (await import("./Queue")).QueueList);

/** Whether watchers may chat and queue. */
export const amongFriends = (state: State): boolean => state.private && !state.board;

export const isQueued = (state: State, player: Player | null | undefined = me.value): boolean =>
  state.queue.some((waiter) => waiter.player.id === player?.id);
