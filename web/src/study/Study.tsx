import { PracticePage } from "./PracticePage";

/** The pages that fill the screen with a table of their own. */
export function Study({ route: [, id = "", seat, step] }: { route: string[] }) {
  return <PracticePage hand={id} seat={Number(seat ?? 0)} step={Number(step ?? 0)} />;
}
