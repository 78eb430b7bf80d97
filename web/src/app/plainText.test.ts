import { expect, test } from "vitest";
import { plainText } from "./plainText";

test.each([
  ["\u202a小明\u202c", "小明"],
  ["\u2068Ann\u2069 \u200e", "Ann"],
  ["\u200fשלום\u061c", "שלום"],
  ["\ufeffone\r\ntwo\u2028three\t", "one two three"],
  ["cut \ud83c", "cut"],
  ["👩‍👩‍👧 می‌خواهم", "👩‍👩‍👧 می‌خواهم"],
])("%j is sent as %j", (typed, sent) => {
  expect(plainText(typed)).toBe(sent);
});
