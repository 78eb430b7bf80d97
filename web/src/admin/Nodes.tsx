import { proposed } from "./proposal";
import { drain } from "./actions";
import { figure, percent } from "./format";
import { Trouble } from "./parts";
import { useLive } from "./server";
import { t } from "./strings";
import { Table } from "./Table";
import type { NodeStatus } from "./types";

export function Nodes() {
  const { data, error } = useLive<{ nodes: NodeStatus[]; cluster: boolean }>("nodes");
  return (
    <>
      <h1>{t.nodes}</h1>
      {data && <p class="muted">{data.cluster ? t.aboutCluster : t.aboutAlone}</p>}
      <Trouble error={error} />
      <Table<NodeStatus>
        rows={data?.nodes}
        keyOf={(row) => row.node}
        empty={t.noNodes}
        columns={[
          [t.node, (row) => <code>{row.node}</code>],
          [t.connections, (row) => figure(row.connections)],
          [t.desks, (row) => figure(row.desks)],
          [t.movesPerSecond, (row) => figure(row.load.moves_per_second)],
          [t.moveTime, (row) => `${figure(row.load.move_ms)} ms`],
          [t.loopLag, (row) => `${figure(row.load.lag_ms)} ms`],
          [t.cpu, (row) => percent(row.load.cpu)],
          [t.botCpu, (row) => percent(row.load.bot_cpu)],
          [t.status, (row) => <Status node={row} cluster={Boolean(data?.cluster)} />],
        ]}
      />
    </>
  );
}

function Status({ node, cluster }: { node: NodeStatus; cluster: boolean }) {
  if (node.draining) return <span class="badge gold">{node.desks ? t.draining : t.drained}</span>;
  return (
    <div class="row unbroken">
      <span class="badge phase-play">{t.serving}</span>
      {cluster && (
        <button class="small" onClick={() => (proposed.value = drain(node.node))}>
          {t.drain}
        </button>
      )}
    </div>
  );
}
