import "./guide.css";
import { useSignal } from "@preact/signals";
import { lazy } from "../app/lazy";
import { Dialog, Icon } from "../theme";
import { t } from "./strings";

const Rules = lazy(async () => (await import("./Rules")).Rules);

export const RulesPage = lazy(async () => (await import("./Rules")).RulesPage);

/** Opens the rules over the table, so that the hand stays where it was. */
export function RulesButton() {
  const open = useSignal(false);
  return (
    <>
      <button class="glass round" aria-label={t.rules} title={t.rules} onClick={() => (open.value = true)}>
        <Icon name="help" />
      </button>
      {open.value && (
        <Dialog wide title={t.rules} onClose={() => (open.value = false)}>
          <Rules Heading="h3" />
        </Dialog>
      )}
    </>
  );
}
