import { expect, test } from "vitest";
import { distinctAmong, distinctNames } from "./names";

const shown = (...names: (string | null)[]) => distinctNames(names.map((name) => (name ? { id: "", name } : null)));

test("different names stay as they are", () => {
  expect(shown("Ann", null, "小明")).toEqual(["Ann", "", "小明"]);
});

test.each(["Ann", "ANN", "Ａｎｎ", "A nn", "An\u200bn"])("a second %s is told apart", (twin) => {
  expect(shown("Ann", "Bob", twin)).toEqual(["① Ann", "Bob", `③ ${twin}`]);
  expect(shown("Ann", "① Ann", twin)).toEqual(["① Ann", "② ① Ann", `③ ${twin}`]);
});

test("in a long list, only names that look alike are marked", () => {
  const players = Object.entries({ a1b2c3: "Ann", d4e5f6: "小明", g7h8i9: "ＡＮＮ" }).map(([id, name]) => ({
    id,
    name,
  }));
  expect([...distinctAmong(players).values()]).toEqual(["#a1b2 Ann", "小明", "#g7h8 ＡＮＮ"]);
});
