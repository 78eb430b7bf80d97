import { signal } from "@preact/signals";
import { lazy } from "../app/lazy";
import { strings } from "../i18n";
import type { Player } from "../protocol.gen";

export const t = strings({ report: ["Report", "举报"] });

const ReportDialog = lazy(async () => (await import("./ReportDialog")).ReportDialog, { quiet: true });

// The dialog lives apart from its button, which goes when the chat closes or the player leaves.
const reported = signal<Player | null>(null);

export function ReportButton({ player }: { player: Player }) {
  return (
    <button class="quiet small" aria-label={`${t.report} ${player.name}`} onClick={() => (reported.value = player)}>
      {t.report}
    </button>
  );
}

export function Reporting() {
  return reported.value && <ReportDialog player={reported.value} close={() => (reported.value = null)} />;
}
