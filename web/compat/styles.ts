/** Finds CSS that an old browser would drop, and that the build cannot lower. */
import type { Identifier } from "@mdn/browser-compat-data";
import { browserslistToTargets, transform } from "lightningcss";
import postcss, { type AtRule, type Declaration, type Node, parse } from "postcss";
import { browsers, feature, type Finding, lacking } from "./browsers.ts";
import { fallbacks } from "./fallbacks.ts";

/** A browser without these shows its own default, and nothing is hidden or out of reach. */
const COSMETIC = new Set([
  ":focus-visible",
  "accent-color",
  "appearance: auto",
  "backdrop-filter",
  "cursor",
  "forced-color-adjust",
  "overscroll-behavior",
  "text-wrap",
]);

const UNITS: [RegExp, string][] = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
];

const matches = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1] ?? "");

export function checkStyles(source: string): Finding[] {
  const { code, map } = transform({
    filename: "source.css",
    code: Buffer.from(postcss([fallbacks]).process(source, { from: undefined }).css),
    targets: browserslistToTargets(browsers),
    sourceMap: true,
  });
  const root = parse(code.toString(), { from: "lowered.css", map: { prev: map?.toString() ?? false } });
  const findings: Finding[] = [];

  function check(node: Node, name: string, entry: Identifier | undefined, prefixes?: string[]): void {
    const without = lacking(entry, prefixes);
    if (!without.length || COSMETIC.has(name) || isUnderSupports(node)) return;
    const rule = node.type === "decl" ? (node.parent ?? node) : node; // the source map knows only rules
    findings.push({ line: rule.error(name).line ?? 0, feature: name, lacking: without });
  }

  root.walkAtRules((rule) => check(rule, `@${rule.name}`, feature("css", "at-rules", rule.name)));
  root.walkRules((rule) => {
    for (const name of matches(rule.selector, /:([a-z][a-z-]*)/g))
      check(rule, `:${name}`, feature("css", "selectors", name));
  });
  root.walkDecls((declaration) => {
    const { prop, value } = declaration;
    if (COSMETIC.has(prop) || prop.startsWith("-webkit-") || prop.startsWith("-moz-")) return;
    const prefixes = ["-webkit-", "-moz-"].filter((prefix) => follows(declaration, prefix + prop));
    check(declaration, prop, feature("css", "properties", prop), prefixes);
    // A value with var() is judged too late for the declaration before it to count.
    if (follows(declaration, prop) && !prop.startsWith("--") && !value.includes("var(")) return;
    check(declaration, `${prop}: ${value}`, feature("css", "properties", prop, value), prefixes);
    for (const unit of matches(value, /(?<![#\w.-])-?[\d.]+([a-z]+)\b/g)) {
      const family = UNITS.find(([pattern]) => pattern.test(unit))?.[1];
      check(declaration, unit, feature("css", "types", "length", family ?? unit));
    }
    for (const name of matches(value, /([a-z-]+)\(/g))
      check(declaration, `${name}()`, feature("css", "types", "color", name) ?? feature("css", "types", name));
  });
  return findings;
}

function follows(declaration: Declaration, prop: string): boolean {
  const siblings = declaration.parent?.nodes ?? [];
  return siblings.slice(0, siblings.indexOf(declaration)).some((each) => each.type === "decl" && each.prop === prop);
}

function isUnderSupports({ parent }: Node): boolean {
  return parent !== undefined && ((parent as AtRule).name === "supports" || isUnderSupports(parent as Node));
}
