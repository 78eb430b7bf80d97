import { effect, signal, type Signal } from "@preact/signals";

/** JSON values in web storage. Where the browser refuses storage, they last as long as the page. */
export class Shelf {
  private readonly fallback = new Map<string, unknown>();

  constructor(private readonly area: () => Storage) {}

  get<T>(key: string): T | null {
    if (this.fallback.has(key)) return this.fallback.get(key) as T | null;
    try {
      return JSON.parse(this.area().getItem(scoped(key)) ?? "null") as T | null;
    } catch {
      return null;
    }
  }

  /** Whether a value would outlive the page. */
  works(): boolean {
    this.set("probe", true);
    return !this.fallback.has("probe");
  }

  /** `null` forgets the key. */
  set(key: string, value: unknown): void {
    try {
      if (value === null) this.area().removeItem(scoped(key));
      else this.area().setItem(scoped(key), JSON.stringify(value));
      this.fallback.delete(key);
    } catch {
      this.fallback.set(key, value);
    }
  }

  /** Forgets every entry whose key or value holds this text, such as a player's id. */
  forgetMentionsOf(text: string): void {
    for (const key of this.keys()) {
      if (JSON.stringify([key, this.get(key)]).includes(text)) this.set(key, null);
    }
  }

  /** Hears when another tab changes the key. */
  onChange(key: string, listener: () => void): void {
    addEventListener("storage", (event) => event.key === scoped(key) && listener());
  }

  private keys(): string[] {
    const kept = [...this.fallback.keys()];
    try {
      const prefix = scoped("");
      const stored = Object.keys(this.area()).filter((key) => key.startsWith(prefix));
      return [...kept, ...stored.map((key) => key.slice(prefix.length))];
    } catch {
      return kept;
    }
  }
}

/** Two servers under different paths of one origin must not read each other's tokens. */
function scoped(key: string): string {
  return `landlord:${new URL(".", location.href).pathname}:${key}`;
}

export const browserShelf = new Shelf(() => localStorage);
export const tabShelf = new Shelf(() => sessionStorage);

/** A signal that this browser remembers once it differs from `initial`. */
export function preference<T>(key: string, initial: T): Signal<T> {
  const stored = browserShelf.get<T>(key);
  const usable = stored !== null && (initial === null || typeof stored === typeof initial);
  const value = signal(usable ? stored : initial);
  let last = value.peek();
  effect(() => {
    if (value.value !== last) browserShelf.set(key, (last = value.value));
  });
  return value;
}
