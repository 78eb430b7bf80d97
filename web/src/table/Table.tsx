import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { lazy } from "../app/lazy";
import { useRootClass, useRootLength } from "../app/root";
import { SettingsButton } from "../app/SettingsButton";
import { useBox } from "../app/useBox";
import { Card } from "../cards";
import { WatcherBubble } from "../friends/ChatBubble";
import { DeskInfo } from "../friends/DeskInfo";
import { DeskMode } from "../friends/DeskMode";
import { amongFriends, QueueRow } from "../friends/fourth";
import { MatchSheet } from "../friends/MatchSheet";
import { WaitPanel } from "../friends/WaitPanel";
import { Guide } from "../learn/Guide";
import { RulesButton } from "../learn/RulesButton";
import type { State } from "../protocol.gen";
import { BoardPanel, BoardTag } from "../tournaments/onDemand";
import { Actions, Status, TakeBack } from "./Actions";
import { Board, Counter } from "./Board";
import { Effects } from "./Effects";
import { dismissed, ending, shown } from "./ending";
import { announcements, giveFeedback } from "./feedback";
import { feltGestures } from "./gestures";
import { Hand } from "./Hand";
import { listenToKeys } from "./keyboard";
import { onAutoplay } from "./mine";
import { counterOn } from "./preferences";
import { openHands } from "./reading";
import { Result, Verdict } from "./Result";
import { Seat } from "./Seat";
import { Spot } from "./Spot";
import { t } from "./strings";
import { LeaveButton, Tools } from "./Tools";
import "./table.css";
import "./actions.css";
import "./felt.css";
import "./board.css";
import "./spot.css";

const OpenHands = lazy(async () => (await import("./OpenHands")).OpenHands);

/** The table without anything on it: its grid, its keys and gestures, its sounds and flourishes. */
export function Felt({ state, children, ...data }: { state: State; children: ComponentChildren }) {
  useLayoutEffect(listenToKeys, []);
  useLayoutEffect(giveFeedback, []);
  useRootClass("at-table");
  const ref = useRef<HTMLElement>(null);
  useRootLength("--vh", useBox(ref).height / 100);
  return (
    <main ref={ref} class="table" data-phase={state.phase} {...data} {...feltGestures}>
      <h1 class="sr-only">{t.table}</h1>
      <div class="cloth felt" aria-hidden="true" />
      {children}
      <Effects />
      <Announcer />
    </main>
  );
}

/** The desk's screen, in every phase, for players and watchers. */
export function Table() {
  const state = shown.value;
  const playing = state?.phase === "play";
  // If it came after the result, it would push Replay from under a finger.
  useEffect(() => {
    if (playing) void Verdict.preload();
  }, [playing]);
  if (!state) return null;
  const { hand, you, board } = state;
  const open = openHands(state).length > 0;
  const result = ending.value?.hand === dismissed.value ? null : ending.value;
  return (
    <Felt state={state} data-ending={result ? true : undefined} data-watching={you === null || undefined}>
      <div class="table-bar">
        <LeaveButton />
        <DeskInfo />
        <MatchSheet />
        {board ? <BoardTag board={board} ending={result} /> : <DeskMode options={state.options} />}
        <span class="table-gap">
          <WatcherBubble />
        </span>
        <RulesButton />
        <SettingsButton />
      </div>
      {hand && <Board state={state} hand={hand} />}
      <div class="advice">
        <Guide />
      </div>
      {hand && state.options.counter && counterOn.value && <Counter state={state} hand={hand} />}
      {open && (
        <div class="open-hands">
          <OpenHands state={state} sides={["left", "right"]} />
        </div>
      )}
      <Seat state={state} side="left" />
      {hand && <Spot state={state} side="left" />}
      <Seat state={state} side="right" />
      {hand && <Spot state={state} side="right" />}
      {!hand && (
        <div class="middle">
          {!result ? <Fan /> : !board && <Result ending={result} state={state} />}
          {board ? <BoardPanel state={state} board={board} ending={result} /> : <WaitPanel />}
        </div>
      )}

      <Actions state={state} />
      {hand && <Status state={state} />}
      {hand && <Spot state={state} side="self" />}
      {hand && you === null && amongFriends(state) && <QueueRow state={state} />}
      {hand && you !== null && <Hand kitty={hand.kitty ?? []} />}
      {open && you === null && (
        <div class="open-hands watched">
          <OpenHands state={state} sides={["self"]} />
        </div>
      )}
      {onAutoplay.value && <TakeBack />}
      <Seat state={state} side="self" />
      <Tools state={state} />
    </Felt>
  );
}

function Fan() {
  return (
    <div class="fan">
      {["RJ", "2S", "KH", "QC", "JD"].map((card, at) => (
        <span key={card} style={{ "--turn": String(at - 2) }}>
          <Card card={card} />
        </span>
      ))}
    </div>
  );
}

function Announcer() {
  return (
    <div class="sr-only" role="log" aria-live="polite" data-announcer>
      {announcements.value.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}
