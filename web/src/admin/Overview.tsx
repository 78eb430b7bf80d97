import "./overview.css";
import { useState } from "preact/hooks";
import { Segmented } from "../theme";
import { Chart } from "./Chart";
import { figure } from "./format";
import { Trouble } from "./parts";
import { useLive } from "./server";
import { t } from "./strings";
import type { Sample, Summary } from "./types";

const SAMPLE_MS = 5000;

export function Overview() {
  const { data, error } = useLive<Summary>("load", SAMPLE_MS);
  const [minutes, setMinutes] = useState(5);
  const samples = data?.samples ?? [];
  const newest = samples[samples.length - 1];
  const to = newest ? Date.parse(newest.at) : Date.now(); // the server's clock, which this device's need not match
  const from = to - minutes * 60_000;
  const series = (of: (sample: Sample) => number) => ({
    from,
    to,
    points: samples.map((sample) => ({ at: Date.parse(sample.at), value: of(sample) })).filter(({ at }) => at >= from),
  });

  return (
    <>
      <h1>{t.overview}</h1>
      <Trouble error={error} />
      <div class="tiles">
        <Tile href="#/nodes" label={t.connections} count={data?.connections} />
        <Tile href="#/desks/wait" label={t.desksWaiting} count={data?.desks.wait} />
        <Tile href="#/desks/bid" label={t.desksBidding} count={data?.desks.bid} />
        <Tile href="#/desks/play" label={t.desksPlaying} count={data?.desks.play} />
        <Tile href="#/offline" label={t.offlinePlayers} count={data?.offline} />
      </div>
      <div class="row spread heading">
        <h2>{t.load}</h2>
        <Segmented
          label={t.period}
          value={minutes}
          choices={[5, 15, 60].map((choice) => [choice, t.minutes(choice)])}
          onChange={setMinutes}
        />
      </div>
      <div class="load-charts">
        <Chart title={t.connections} {...series((sample) => sample.connections)} />
        <Chart title={t.movesPerSecond} {...series((sample) => sample.moves_per_second)} />
        <Chart title={t.cpu} unit="%" {...series((sample) => 100 * sample.cpu)} />
        <Chart title={t.moveTime} unit=" ms" {...series((sample) => sample.move_ms)} />
        <Chart title={t.commitTime} unit=" ms" {...series((sample) => sample.commit_ms)} />
        <Chart title={t.loopLag} unit=" ms" {...series((sample) => sample.lag_ms)} />
        <Chart title={t.botCpu} unit="%" {...series((sample) => 100 * sample.bot_cpu)} />
        <Chart title={t.botQueue} {...series((sample) => sample.bot_queue)} />
        <Chart title={t.botLateness} unit=" ms" {...series((sample) => sample.bot_late_ms)} />
      </div>
      <p class="muted note">{t.aboutLoad}</p>
    </>
  );
}

function Tile({ href, label, count }: { href: string; label: string; count: number | undefined }) {
  return (
    <a class="panel tile" href={href}>
      <b>{count === undefined ? "–" : figure(count)}</b> <span class="muted">{label}</span>
    </a>
  );
}
