import { useEffect, useState } from "preact/hooks";
import type { Reply } from "../account/loading";
import { rememberCommitments } from "../fairness/commitments";
import { age, api, link, me, onMessage, send, type Ack } from "../net";
import type { Tournament } from "../protocol.gen";
import { rememberInvite } from "./paths";

const RETRY_MS = 3000;

interface Wanted {
  /** Or "daily", for today's. */
  id: string;
  invite?: string;
  /** How many of the standings, from the top. */
  limit: number;
  /** Asks only for what everyone may see. */
  closed?: boolean;
}

/** A tournament, fetched again whenever the server says that it has changed. A page may follow only one. */
export function useTournament({ id, invite, limit, closed = false }: Wanted): Reply<Tournament> {
  const [reply, setReply] = useState<Reply<Tournament>>({});
  const online = link.value === "online";
  const player = me.value?.id;

  useEffect(() => {
    let [wanted, fetching, stale] = [true, false, false];
    let watched: string | undefined;
    let retry: ReturnType<typeof setTimeout> | undefined;
    const path = `tournaments/${id}?limit=${limit}&closed=${closed}${invite ? `&invite=${invite}` : ""}`;

    // One request at a time, so that an old answer cannot overtake a newer one.
    async function reload() {
      stale = fetching;
      if (fetching || !wanted) return;
      clearTimeout(retry);
      fetching = true;
      const ack = await api<Tournament>("GET", path);
      fetching = false;
      if (wanted) take(ack);
      if (stale) void reload();
    }

    function take(ack: Ack<{ data: Tournament }>) {
      if (!ack.ok) {
        const passing = !["not_found", "forbidden", "unauthorized"].includes(ack.error.code);
        if (passing) retry = setTimeout(reload, ack.error.retry_ms ?? RETRY_MS);
        return setReply(({ data }) => (passing && data ? { data, reload } : { error: ack.error, reload }));
      }
      const { data } = ack;
      age(data);
      if (data.invite) rememberInvite(data.id, data.invite);
      rememberCommitments(data);
      setReply({ data, reload });
      if (online && watched !== data.id) void watch(data.id);
    }

    async function watch(tournament: string) {
      watched = tournament;
      const ack = await send("tournament:watch", { tournament, invite });
      if (!ack.ok) watched = undefined;
      // It may have changed between the answer and the watch.
      retry = setTimeout(reload, ack.ok ? 0 : RETRY_MS);
    }

    const stop = onMessage("tournament:changed", ({ tournament }) => tournament === watched && void reload());
    if (online && id !== "daily") void watch(id);
    else void reload();
    return () => {
      wanted = false;
      stop();
      if (watched && link.value === "online") void send("tournament:watch", { tournament: null });
    };
  }, [id, invite, limit, online, player]);
  return reply;
}
