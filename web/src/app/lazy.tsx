import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "./strings";

type Outcome = "loaded" | "failed";

/**
 * A component whose code is fetched when it is first shown, or earlier by `preload`.
 * A `quiet` one shows nothing until it has come.
 */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  { quiet = false } = {},
): ComponentType<Props> & { preload: () => Promise<Outcome> } {
  let Loaded: ComponentType<Props> | undefined;
  const preload = () =>
    load().then(
      (component): Outcome => {
        Loaded = component;
        return "loaded";
      },
      (): Outcome => "failed",
    );
  function Lazy(props: Props) {
    const [outcome, setOutcome] = useState<Outcome>();
    const missing = !Loaded;
    useEffect(() => {
      if (missing) void preload().then(setOutcome);
    }, []);
    if (Loaded) return <Loaded {...props} />;
    if (quiet) return null;
    if (outcome !== "failed") return <p class="loading muted">{t.loading}</p>;
    // Browsers remember a failed import, so only a reload tries it again.
    return (
      <p class="loading" role="alert">
        {t.loadFailed} <button onClick={() => location.reload()}>{t.reload}</button>
      </p>
    );
  }
  return Object.assign(Lazy, { preload });
}
