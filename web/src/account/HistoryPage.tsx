import { NeedsPlayer } from "../app/NeedsPlayer";
import { strings } from "../i18n";
import { me } from "../net";
import type { HandSummary } from "../protocol.gen";
import { Empty } from "./Empty";
import { HandRow } from "./HandRow";
import { Paged } from "./Paged";
import { t as shared } from "./strings";
import { Tabs } from "./Tabs";

const t = strings({
  none: ["Every hand that you finish is kept here, with its replay.", "打完的每一局都会保存在这里，随时可以回放。"],
  upload: ["Open a record", "打开牌谱"],
});

export function HistoryPage() {
  return (
    <div class="stack records">
      <Tabs />
      <div class="row spread">
        <h1>{shared.history}</h1>
        <a class="button small" href="#/replay">
          {t.upload}
        </a>
      </div>
      <NeedsPlayer>
        <Paged key={me.value?.id} path="me/hands" field="hands">
          {(hands: HandSummary[]) =>
            hands.length ? (
              <ul class="panel hand-list">
                {hands.map((hand) => (
                  <li key={hand.id}>
                    <HandRow hand={hand} />
                  </li>
                ))}
              </ul>
            ) : (
              <Empty text={t.none} />
            )
          }
        </Paged>
      </NeedsPlayer>
    </div>
  );
}
