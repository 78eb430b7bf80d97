import { expect, test } from "vitest";
import { readInvitation } from "./invitation";

test.each([
  "12345678",
  " 12 34 56 78 ",
  "１２３４　５６７８",
  "\u202a1234-5678\u202c",
  "今晚9点，房间号：1234 5678。",
  "[2026-12-25 20:00] Ann: code 1234–5678, or ring 13800138000",
  "1234 5678! I said 12345678",
])("%j holds a code", (typed) => {
  expect(readInvitation(typed)).toEqual({ code: "12345678" });
});

test.each([
  ["https://example.org/#/join/d1/s2", "https://example.org/"],
  ["来一起斗地主https://example.org/cards/#/join/d1/s2。房间号 8765 4321", "https://example.org/cards/"],
  ["Come (\u200ehttp://[::1]:8000/index.html?from=groupmessage#/join/d1/s2).", "http://[::1]:8000/"],
  ["https://example.org/cards/?to=/join/d1/s2&from=singlemessage", "https://example.org/cards/"],
  ["https://example.org/cards/?to=/join/d1/s2#/join/d1/s2", "https://example.org/cards/"],
  ["example.org/#/join/d1/s2?utm=x", undefined],
])("%j holds a link", (typed, site) => {
  const found = readInvitation(typed);
  expect("path" in found && [found.path, found.site?.href]).toEqual(["/join/d1/s2", site]);
});

test.each([
  ["1234 567", "noCode"],
  ["123456789", "noCode"],
  ["https://example.org/#/rules", "noCode"],
  ["1234 5678 or 8765 4321", "manyCodes"],
])("%j is refused as %s", (typed, fault) => {
  expect(readInvitation(typed)).toEqual({ fault });
});

test("a tournament's link leads to its page", () => {
  expect(readInvitation("来报名吧 https://example.org/#/tournament/t1/s2。")).toMatchObject({
    path: "/tournament/t1/s2",
  });
});
