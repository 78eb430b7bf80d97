import { useEffect, useRef } from "preact/hooks";
import { insist } from "../account/insist";
import { useAnswer, type Reply } from "../account/loading";
import { notify } from "../app/toasts";
import { api, me, type Ack } from "../net";
import { clubRefusalText } from "./strings";

/** An answer that is asked for again while the page is in view. The last one stays through a lost connection. */
export function useLive<T>(key: string, ask: () => Promise<Ack<{ data: T }>>, everyMs = 2000): Reply<T> {
  const reply = useAnswer(me.value ? `${me.value.id} ${key}` : null, ask);
  const last = useRef<T | undefined>(undefined);
  if (reply.data || reply.error?.code === "not_found") last.current = reply.data;
  useEffect(() => {
    if (!reply.data && !reply.error) return;
    const timer = setInterval(() => document.hidden || reply.reload?.(), everyMs);
    return () => clearInterval(timer);
  }, [reply.data, reply.error]);
  return last.current ? { data: last.current, reload: reply.reload } : reply;
}

/** Makes a change to a club, and tells the player if it is refused. Every such request is safe to repeat. */
export async function change<T>(...request: Parameters<typeof api>): Promise<Ack<{ data: T }>> {
  const ack = await insist(() => api<T>(...request));
  if (!ack.ok) notify(clubRefusalText(ack.error));
  return ack;
}
