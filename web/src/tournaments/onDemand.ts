/** What the first load knows of boards. The rest is fetched when the player sits at one. */
import { computed } from "@preact/signals";
import { lazy } from "../app/lazy";
import { desk } from "../net";

const load = () => import("./AtBoard");

export const BoardTag = lazy(async () => (await load()).BoardTag, { quiet: true });
export const BoardPanel = lazy(async () => (await load()).BoardPanel);
export const NextBoard = lazy(async () => (await load()).NextBoard, { quiet: true });

// A live round seats the player on whichever page they are, and that chunk brings them to the table.
computed(() => Boolean(desk.value?.board)).subscribe((seated) => void (seated && load()));
