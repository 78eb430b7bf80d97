import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "./strings";

/** A component whose code is fetched when it is first shown. A `quiet` one shows nothing until it has come. */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  { quiet = false } = {},
): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  return function Lazy(props) {
    const [outcome, setOutcome] = useState<"loaded" | "failed">();
    useEffect(() => {
      if (Loaded) return;
      load().then(
        (component) => {
          Loaded = component;
          setOutcome("loaded");
        },
        () => setOutcome("failed"),
      );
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
  };
}
