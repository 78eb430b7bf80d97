import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Refusal } from "../net/messages";

export interface Action {
  title: string;
  /** What will happen. */
  effect: string;
  verb: string;
  done: string;
  grave?: boolean;
  fields?: ComponentChildren;
  run: (field: (name: string) => string) => Promise<Refusal | null>;
}

/** The action that waits for a yes. It lives apart from its row, which the next refresh may move or remove. */
export const proposed = signal<Action | null>(null);
