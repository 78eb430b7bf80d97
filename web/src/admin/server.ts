import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { api } from "../net/api";
import type { Refusal } from "../net/messages";
import { tabShelf } from "../net/storage";
import type { Duties } from "./types";

const KEY = "adminToken";
const REFRESH_MS = 2000;

/** Kept for this tab alone, and sent only in a header. */
export const adminToken = signal(tabShelf.get<string>(KEY));

/** Who is signed in, and what waits for them, once the server has said. */
export const duties = signal<Duties | null>(null);

/** Rises after each action, so that every view looks again at once. */
const actions = signal(0);

export function keepToken(token: string | null): void {
  duties.value = null;
  tabShelf.set(KEY, (adminToken.value = token));
}

/** A moderator's token is a login of their own, which must not outlive the visit. */
export function signOut(): void {
  if (duties.value?.moderator) void api("DELETE", "me/sessions/current", undefined, adminToken.value);
  keepToken(null);
}

export async function act(method: "POST" | "PUT" | "DELETE", path: string, body?: object): Promise<Refusal | null> {
  const reply = await api(method, `admin/${path}`, body, adminToken.value);
  actions.value++;
  return reply.ok ? null : reply.error;
}

const shutOut = ({ code, rule }: Refusal) => code === "unauthorized" || rule === "not_moderator" || rule === "banned";

export interface Live<T> {
  data?: T;
  error?: Refusal;
}

/** An admin route's reply, kept fresh while the page is in view. The last good one stays through an outage. */
export function useLive<T>(path: string, everyMs = REFRESH_MS): Live<T> {
  const [live, setLive] = useState<Live<T>>({});
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let wanted = true;
    async function look() {
      const reply = document.hidden ? null : await api<T>("GET", `admin/${path}`, undefined, adminToken.value);
      if (!wanted) return;
      if (reply?.ok) setLive({ data: reply.data });
      else if (reply && shutOut(reply.error)) return keepToken(null);
      else if (reply?.error.code === "not_found") return setLive({ error: reply.error });
      else if (reply) setLive(({ data }) => ({ data, error: reply.error }));
      timer = setTimeout(() => void look(), everyMs);
    }
    void look();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [path, everyMs, actions.value]);
  return live;
}
