/** The oldest browsers of `browserslist` in package.json, and what MDN's data says that they can do. */
import type { BrowserName, CompatData, Identifier } from "@mdn/browser-compat-data";
import browserslist from "browserslist";
import { createRequire } from "node:module";

export const browsers = browserslist(undefined, { path: import.meta.dirname });

const NAMES: Record<string, { vite: string; mdn: BrowserName }> = {
  chrome: { vite: "chrome", mdn: "chrome" },
  firefox: { vite: "firefox", mdn: "firefox" },
  safari: { vite: "safari", mdn: "safari" },
  ios_saf: { vite: "ios", mdn: "safari_ios" },
};

const oldest = Object.entries(NAMES).map(([name, aliases]) => {
  const versions = browsers.filter((each) => each.startsWith(`${name} `));
  return { ...aliases, version: Math.min(...versions.map((each) => parseFloat(each.slice(name.length)))) };
});

export const buildTarget = oldest.map(({ vite, version }) => vite + version);

export interface Finding {
  line: number;
  feature: string;
  lacking: string[];
}

/** MDN's entry at a path such as `css`, `selectors`, `has`. The data is large, so it is read on first use. */
export function feature(...path: string[]): Identifier | undefined {
  const data: CompatData = createRequire(import.meta.url)("@mdn/browser-compat-data");
  const step = (node: object | undefined, key: string) =>
    node && Object.hasOwn(node, key) ? (node as Identifier)[key] : undefined;
  return path.reduce<Identifier | undefined>(step, data as unknown as Identifier);
}

/** The browsers that lack a feature, both as it is and with each of these prefixes. */
export function lacking(entry: Identifier | undefined, prefixes: string[] = []): string[] {
  const support = entry?.__compat?.support;
  if (!support) return [];
  return oldest
    .filter(({ mdn, version }) => {
      const reached = (since: unknown) => typeof since === "string" && parseFloat(since.replace("≤", "")) <= version;
      return ![support[mdn] ?? []]
        .flat()
        .filter((way) => !way.flags && !way.alternative_name && (!way.prefix || prefixes.includes(way.prefix)))
        .some((way) => reached(way.version_added) && !reached(way.version_removed));
    })
    .map(({ mdn, version }) => `${mdn} ${version}`);
}
