import { signal } from "@preact/signals";

/** The table's own entries in the history show its invite, which a reload or Back must not take for a wish to join. */
export const isTableEntry = (): boolean => typeof history.state === "string";

/** A link from a chat app may drag a full stop, a bracket or a tracking query along: the path ends before them. */
function parse(): string[] {
  const path = isTableEntry() ? "" : location.hash.slice(1) || new URLSearchParams(location.search).get("to");
  return (/[\w/-]*/.exec(path ?? "")?.[0] ?? "").split("/").filter(Boolean);
}

/** The parts of the fragment: `#/replay/abc` is `["replay", "abc"]`, and the lobby `[]`. */
export const route = signal(parse());

addEventListener("hashchange", () => (route.value = parse()));

/** Goes to a path such as `/history`. With `replace`, the current address leaves the history. */
export function go(path: string, replace = false): void {
  history[replace ? "replaceState" : "pushState"](null, "", `#${path}`);
  route.value = parse();
}

route.subscribe(() => scrollTo(0, 0));
