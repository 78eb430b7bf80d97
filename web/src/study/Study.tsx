import { Frame } from "../app/Frame";
import { pathOf, positionAt } from "./position";
import { PositionTable } from "./PositionTable";
import { PracticePage } from "./PracticePage";
import { PuzzlePage } from "./PuzzlePage";
import { t } from "./strings";

/** The pages that fill the screen with a table of their own. */
export function Study({ route: [page, ...path] }: { route: string[] }) {
  const [id, seat = 0, step = 0] = path;
  if (page === "puzzle") return <PuzzlePage id={id ?? "daily"} />;
  if (page === "play" && id) return <PracticePage hand={id} seat={Number(seat)} step={Number(step)} />;
  const position = positionAt(path.join("/"));
  if (!position) {
    return (
      <Frame>
        <h1>{t.badLink}</h1>
      </Frame>
    );
  }
  const back = { href: `#/editor/${pathOf(position)}`, label: t.toEditor };
  return <PositionTable position={position} title={t.yourPosition} back={back} />;
}
