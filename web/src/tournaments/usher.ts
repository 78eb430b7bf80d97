/** Takes the page to the table when a live tournament seats or deals, and to the standings when a board's desk goes. */
import { go, route } from "../app/route";
import { desk, moving } from "../net";
import type { State } from "../protocol.gen";
import { pathOf } from "./paths";

export function followBoards(): void {
  let last: State | null = null;
  let tournament: string | undefined;
  desk.subscribe((state) => {
    const before = last;
    const [page] = route.value;
    last = state;
    if (!state && before && tournament && !page && !moving.value) go(pathOf(tournament), true);
    // A desk whose last hand is called off has no board any more, and then goes.
    if (state?.desk !== before?.desk || state?.board) tournament = state?.board?.tournament;
    const fresh = state?.desk !== before?.desk || (state?.hand && state.hand.id !== before?.hand?.id);
    // A director who plays has the projector in another tab, which must stay as it is.
    if (state?.board?.format === "live" && fresh && page && page !== "projector") go("/");
  });
}
