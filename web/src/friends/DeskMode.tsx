import "./friends.css";
import type { Options } from "../protocol.gen";
import { modeOf } from "./rules";

/** The mode in force, in the table's top bar. The Desk button has all the rules. */
export function DeskMode({ options }: { options: Options }) {
  return <span class="table-mode">{modeOf(options)}</span>;
}
