import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { checkFolder } from "./check.ts";

const TOO_NEW = {
  at: "[1].at(-1);",
  hasOwn: "Object.hasOwn({}, 'a');",
  structuredClone: "structuredClone(1);",
  requestSubmit: "document.querySelector('form')?.requestSubmit();",
  timeout: "AbortSignal.timeout(1);",
  lookbehind: "/(?<=a)b/;",
  "<dialog>": "<dialog />;",
};
const TOO_NEW_CSS = {
  cqw: "a { --width: calc(62cqw - 1rem) }",
  dvh: "b { height: 100vh; height: calc(100dvh - var(--bar)) }",
  ":has": "i:has(b) { color: red }",
  "@container": "@container (min-width: 1px) { p { color: red } }",
  "color-mix()": "q { color: color-mix(in srgb, var(--ink), red) }",
  "overflow: clip": "s { overflow: clip }",
  scale: "u { scale: 2 }",
};
const GUARDED = "({ at: 1 }).at; crypto.randomUUID?.(); 'a'.replaceAll('a', '');";
const GUARDED_CSS = "a { height: 100vh; height: 100dvh; inset: 0 } @supports (height: 1dvh) { a { --vh: 1dvh } }";

test("the client uses nothing that the oldest browsers lack", () => {
  expect(checkFolder(join(import.meta.dirname, "../src"))).toEqual([]);
});

test("the check names what is too new, and lets guarded uses pass", () => {
  const folder = mkdtempSync(join(tmpdir(), "compat-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "a.tsx"), [...Object.values(TOO_NEW), GUARDED].join("\n"));
  writeFileSync(join(folder, "b.css"), [...Object.values(TOO_NEW_CSS), GUARDED_CSS].join("\n"));
  expect(
    checkFolder(folder)
      .map((finding) => finding.split(" is not in ")[0])
      .sort(),
  ).toEqual(
    [
      ...Object.keys(TOO_NEW).map((name, at) => `a.tsx:${at + 1} ${name}`),
      ...Object.keys(TOO_NEW_CSS).map((name, at) => `b.css:${at + 1} ${name}`),
    ].sort(),
  );
});
