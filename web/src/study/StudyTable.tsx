import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { Pending, type Reply } from "../account/loading";
import { Frame } from "../app/Frame";
import { NeedsPlayer } from "../app/NeedsPlayer";
import { SettingsButton } from "../app/SettingsButton";
import { t as app } from "../app/strings";
import { desk as liveDesk, me } from "../net";
import type { State } from "../protocol.gen";
import { Actions, Status } from "../table/Actions";
import { Hand } from "../table/Hand";
import { localDesk } from "../table/local";
import { OpenHands } from "../table/OpenHands";
import { openHands, seatAt } from "../table/reading";
import { Seat } from "../table/Seat";
import { Spot } from "../table/Spot";
import { Felt } from "../table/Table";
import { Icon } from "../theme";
import { type Game, StudyDesk } from "./StudyDesk";
import "./table.css";

/** Runs the game on the table for as long as the component is shown. */
export function useStudyDesk(makeGame: () => Game): StudyDesk {
  const desk = useMemo(() => new StudyDesk(makeGame()), []);
  useLayoutEffect(() => {
    localDesk.value = desk;
    return () => {
      desk.close();
      if (localDesk.value === desk) localDesk.value = null;
    };
  }, []);
  useEffect(() => {
    if (me.value) void desk.load();
  }, [me.value?.id]);
  return desk;
}

/** The page until its table can be shown. */
export function Waiting({ title, reply }: { title: string; reply: Reply<unknown> }) {
  return (
    <Frame>
      <h1>{title}</h1>
      <NeedsPlayer>
        <Pending reply={reply} />
      </NeedsPlayer>
    </Frame>
  );
}

export const loading = (desk: StudyDesk): Reply<unknown> => ({
  error: desk.error.value ?? undefined,
  reload: () => void desk.load(),
});

interface Props {
  state: State;
  kind: "practice" | "position";
  title: string;
  back: { href: string; label: string };
  /** What lies between the other seats. */
  board: ComponentChildren;
  /** The tools, and whatever lies over the table. */
  children: ComponentChildren;
}

/** The real table's parts, without those that need other people. */
export function StudyTable({ state, kind, title, back, board, children }: Props) {
  const sides = (["left", "right"] as const).filter((side) => state.seats[seatAt(side, state.you)]);
  const live = liveDesk.value;
  return (
    <Felt state={state} data-study={kind} data-hands={sides.length + 1}>
      <div class="table-bar">
        {live?.turn && live.turn.seat === live.you ? (
          <a class="button primary small" href="#/">
            <Icon name="back" />
            {app.yourTurn}
          </a>
        ) : (
          <a class="button glass round" href={back.href} aria-label={back.label} title={back.label}>
            <Icon name="back" />
          </a>
        )}
        <h2 class="study-title clip">{title}</h2>
        <span class="table-gap" />
        <SettingsButton />
      </div>
      {board}
      {openHands(state).length > 0 && (
        <div class="open-hands">
          <OpenHands state={state} sides={sides} />
        </div>
      )}
      {sides.map((side) => [
        <Seat key={side} state={state} side={side} />,
        <Spot key={`${side} spot`} state={state} side={side} />,
      ])}
      <Actions state={state} />
      <Status state={state} />
      <Spot state={state} side="self" />
      <Hand kitty={state.hand?.kitty ?? []} />
      <Seat state={state} side="self" />
      {children}
    </Felt>
  );
}

/** How the game ended, over the place of the player's hand. */
export function Ending(props: { won: boolean; title: string; children: ComponentChildren }) {
  return (
    <section class="panel result study-ending" aria-label={props.title} data-result={props.won ? "won" : "lost"}>
      <header>
        <h2 aria-live="polite">{props.title}</h2>
      </header>
      {props.children}
    </section>
  );
}
