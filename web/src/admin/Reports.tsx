import "./reports.css";
import { useState } from "preact/hooks";
import { phraseText } from "../friends/phrases";
import { reasons } from "../moderation/reasons";
import { Segmented } from "../theme";
import { ban, closeReport, mute, rename } from "./actions";
import { moment, timeOfDay } from "./format";
import { ActionButton, Person } from "./parts";
import { outcomes, t } from "./strings";
import { Pages } from "./Table";
import type { Report } from "./types";

const REFRESH_MS = 5000;

export function Reports() {
  const [closed, setClosed] = useState("");
  return (
    <>
      <div class="row spread heading">
        <h1>{t.reports}</h1>
        <Segmented
          label={t.status}
          value={closed}
          choices={[
            ["", t.openReports],
            ["true", t.closedReports],
          ]}
          onChange={setClosed}
        />
      </div>
      <Pages<Report> path="reports" field="reports" filters={{ closed }} everyMs={REFRESH_MS}>
        {(rows) =>
          rows?.length ? (
            rows.map((report) => <Card key={report.id} report={report} />)
          ) : (
            <p class="panel muted vacant">{rows ? t.noReports : t.loading}</p>
          )
        }
      </Pages>
      <p class="muted note">{t.aboutReports}</p>
    </>
  );
}

function Card({ report }: { report: Report }) {
  const { player, reporter, chat, outcome } = report;
  return (
    <article class="panel report" aria-label={player?.name ?? report.name}>
      <div class="stack">
        <div class="row">
          <h2>{player ? <Person player={player} /> : <bdi>{report.name}</bdi>}</h2>
          <span class="badge gold">{reasons[report.reason]}</span>
          {outcome ? <span class="badge">{outcomes[outcome]}</span> : null}
          {report.banned && outcome !== "banned" && <span class="badge red">{t.banned}</span>}
        </div>
        {!player && <p class="muted note">{t.dataDeleted}</p>}
        {player && report.name !== player.name && (
          <p class="muted note">
            {t.nameThen} <bdi class="said">{report.name}</bdi>
          </p>
        )}
        <div class="row muted note">
          {t.reportedBy} <Person player={reporter} /> {moment(report.at)}
        </div>
        {report.note && (
          <p class="said report-note">
            <bdi>{report.note}</bdi>
          </p>
        )}
      </div>
      {chat.length ? (
        <div class="report-chat" role="group" aria-label={t.evidence} tabIndex={0}>
          <ol>
            {chat.map((line, at) => (
              <li key={at} class={line.player?.id === player?.id ? "reported" : undefined}>
                <time>{timeOfDay(line.at, "medium")}</time>{" "}
                <bdi class="speaker">{line.player?.name ?? report.name}</bdi>{" "}
                <bdi class={line.text === null ? "phrase" : undefined}>
                  {line.text ?? phraseText(line.phrase ?? "")}
                </bdi>
              </li>
            ))}
          </ol>
        </div>
      ) : (
        <p class="muted note report-chat">{t.noEvidence}</p>
      )}
      {!outcome && (
        <div class="row">
          {player && <ActionButton text={t.mute} action={() => mute(player)} />}
          {player && <ActionButton text={t.rename} action={() => rename(player)} />}
          {player && !report.banned && <ActionButton text={t.ban} danger action={() => ban(player)} />}
          <ActionButton text={t.closeReport} action={() => closeReport(report.id)} />
        </div>
      )}
    </article>
  );
}
