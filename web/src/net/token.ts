import { browserShelf, tabShelf, type Shelf } from "./storage";

/** Tabs share the browser's token, unless this one chose to be a guest of its own. */
export type Scope = "browser" | "tab";

// Held for the page's life: another tab's log-in must not split this one's socket from its REST calls.
let held: string | null = null;

export function token(): string | null {
  return (held ??= storedToken());
}

/** The token that a reload would use. Another tab may have changed it since this one took its own. */
export function storedToken(): string | null {
  return shelfOf(tokenScope()).get<string>("token");
}

export function tokenScope(): Scope {
  return tabShelf.get("token") === null ? "browser" : "tab";
}

export function shelfOf(scope: Scope): Shelf {
  return scope === "tab" ? tabShelf : browserShelf;
}

export function storeToken(value: string | null, scope: Scope): void {
  shelfOf(scope).set("token", value);
  held = value;
}
