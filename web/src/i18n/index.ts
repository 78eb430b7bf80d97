import { preference } from "../net/storage";

export type Language = "en" | "zh";

/** The first of the browser's languages that we speak. */
export function pickLanguage(preferred: readonly string[]): Language {
  return /^zh/i.test(preferred.find((tag) => /^(zh|en)\b/i.test(tag)) ?? "") ? "zh" : "en";
}

export const language = preference<Language>("language", pickLanguage(globalThis.navigator?.languages ?? []));

type Text = string | ((...values: never[]) => string);
type Pairs<T> = { [Key in keyof T]: readonly [en: T[Key], zh: T[Key]] };
type Texts<T> = { readonly [Key in keyof T]: T[Key] extends string ? string : T[Key] };

/**
 * Makes `{ pass: ["Pass", "不出"] }` into an object whose `.pass` is in the current language.
 * A component that reads it renders again when the language changes.
 */
export function strings<T extends Record<string, Text>>(pairs: Pairs<T>): Texts<T> {
  const texts = {};
  for (const [key, pair] of Object.entries<readonly Text[]>(pairs)) {
    Object.defineProperty(texts, key, { enumerable: true, get: () => pair[language.value === "zh" ? 1 : 0] });
  }
  return texts as Texts<T>;
}

/** The text for a key that came from the server, which may be newer than this client. */
export function lookUp(texts: Readonly<Record<string, string>>, key: string | undefined): string | undefined {
  return key !== undefined && Object.keys(texts).includes(key) ? texts[key] : undefined;
}

/** The tag for `lang` attributes, `Intl` and voices. */
export function locale(): string {
  return language.value === "zh" ? "zh-CN" : "en";
}

/** Someone's own words, for use within a line. Words written right to left then cannot reorder the rest. */
export const isolated = (text: string): string => `\u2068${text}\u2069`;
