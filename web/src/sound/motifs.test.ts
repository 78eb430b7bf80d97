import { expect, test } from "vitest";
import { MOTIFS } from "./motifs";

test("no two kinds of play sound alike, even from seats of different pitch", () => {
  const shapes = Object.values(MOTIFS).map((motif) =>
    [...motif].map((note) => (note === " " ? "rest" : Number(note) - Number(motif[0]))).join(),
  );
  expect(new Set(shapes).size).toBe(shapes.length);
});
