import { strings } from "../i18n";
import { Way } from "../lobby/Way";

const t = strings({
  puzzles: ["Puzzles", "残局"],
  note: ["A new one each day", "每日一题、闯关、自己摆"],
});

export const PuzzlesWay = () => <Way to="puzzles" icon="bulb" name={t.puzzles} note={t.note} />;
