/** Takes the page to the table when a live tournament seats or deals, and to the standings when a board's desk goes. */
import { go, route } from "../app/route";
import { desk, moving } from "../net";
import type { State } from "../protocol.gen";
import { pathOf } from "./paths";

export function followBoards(): void {
  let last: State | null = null;
  desk.subscribe((state) => {
    const before = last;
    const [page] = route.value;
    last = state;
    if (!state && before?.board && !page && !moving.value) go(pathOf(before.board.tournament), true);
    const fresh = state?.desk !== before?.desk || (state?.hand && state.hand.id !== before?.hand?.id);
    // A director who plays has the projector in another tab, which must stay as it is.
    if (state?.board?.format === "live" && fresh && page && page !== "projector") go("/");
  });
}
