/** Pages that show what the server has. */
import { useEffect, useState } from "preact/hooks";
import { strings } from "../i18n";
import { refusalText } from "../i18n/refusals";
import { api, me, type Ack, type Refusal } from "../net";

const t = strings({
  loading: ["Loading…", "加载中…"],
  retry: ["Try again", "重试"],
});

export interface Reply<T> {
  data?: T;
  error?: Refusal;
  reload?: () => void;
}

/** The answer to `ask`, asked again whenever `key` changes. A null key asks nothing yet. */
export function useAnswer<T>(key: string | null, ask: () => Promise<Ack<{ data: T }>>): Reply<T> {
  const [attempt, setAttempt] = useState(0);
  const [answer, setAnswer] = useState<{ key: string; attempt: number; ack: Ack<{ data: T }> }>();
  useEffect(() => {
    let wanted = true;
    if (key !== null) void ask().then((ack) => wanted && setAnswer({ key, attempt, ack }));
    return () => void (wanted = false);
  }, [key, attempt]);
  const reload = () => setAttempt(attempt + 1);
  if (answer?.key !== key) return { reload };
  if (answer.ack.ok) return { data: answer.ack.data, reload };
  return answer.attempt === attempt ? { error: answer.ack.error, reload } : { reload };
}

/** GETs a path. One under `me/` waits for the player, and follows a change of player. */
export function useApi<T>(path: string): Reply<T> {
  const owner = path.startsWith("me/") ? me.value?.id : "anyone";
  return useAnswer(owner ? `${owner} ${path}` : null, () => api<T>("GET", path));
}

export function Pending({ reply, text }: { reply: Reply<unknown>; text?: string }) {
  if (!reply.error) {
    return (
      <p class="muted pending" role="status">
        {text ?? t.loading}
      </p>
    );
  }
  return (
    <div class="row pending" role="alert">
      <span class="bad">{refusalText(reply.error)}</span>
      {reply.error.code !== "not_found" && (
        <button type="button" class="small" onClick={reply.reload}>
          {t.retry}
        </button>
      )}
    </div>
  );
}
