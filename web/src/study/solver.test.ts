import { afterEach, expect, test, vi } from "vitest";
import { language } from "../i18n";
import { refusalText } from "../i18n/refusals";
import { ask } from "./solver";

const net = vi.hoisted(() => ({ api: vi.fn(), link: { value: "online" } }));
vi.mock("../net", () => net);
vi.mock("../cards", () => ({}));
afterEach(() => void vi.useRealTimers());

/** What the page shows when the server gives this error after so long. */
async function shown(error: object, ms = 0): Promise<string> {
  vi.useFakeTimers();
  net.api.mockImplementation(() => (vi.advanceTimersByTime(ms), Promise.resolve({ ok: false, error })));
  const ack = await ask("positions/solve", {});
  return ack.ok ? "" : refusalText(ack.error);
}

test.each([
  ["en", "too_hard", "too hard"],
  ["zh", "too_hard", "太复杂"],
  ["en", "seated", "Finish the hand"],
  ["zh", "seated", "请先打完"],
] as const)("in %s, %s is put into words", async (chosen, reason, words) => {
  language.value = chosen;
  expect(await shown({ code: "bad_request", message: "", reason })).toContain(words);
});

test("a search that outlasts its request is not blamed on the connection", async () => {
  language.value = "en";
  expect(await shown({ code: "offline" }, 30_000)).toContain("busy");
  expect(await shown({ code: "offline" }, 100)).toContain("cannot be reached");
  net.link.value = "offline";
  expect(await shown({ code: "offline" }, 30_000)).toContain("cannot be reached");
});
