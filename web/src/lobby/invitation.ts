export type Invitation =
  /** `site` is the address before the path, where the text gives one. */
  { path: string; site: URL | null } | { code: string } | { fault: "noCode" | "manyCodes" };

const LINK = /(https?:\/\/[\w.~:/?=&%+[\]-]+?)?(?:#|[?&]to=)(\/(?:join|tournament|club)\/\w+(?:\/\w+)?)/i;
const CODE = /(?:^|\D)(\d{4})[\s\p{Pd}]*(\d{4})(?!\d)/gu;

/** The invite link or the desk's code in whatever was typed or pasted, a whole chat message included. */
export function readInvitation(typed: string): Invitation {
  // A Chinese keyboard types full-width digits, and chat apps put unseen marks around numbers and links.
  const text = typed.normalize("NFKC").replace(/\p{Cf}/gu, "");
  const [, site, path] = LINK.exec(text) ?? [];
  if (path) return { path, site: folderOf(site) };
  const digits = text.replace(/[\s\p{P}]/gu, "");
  if (/^\d{8}$/.test(digits)) return { code: digits };
  const [code, other] = new Set([...text.matchAll(CODE)].map(([, first, second]) => `${first}${second}`));
  if (!code) return { fault: "noCode" };
  return other ? { fault: "manyCodes" } : { code };
}

function folderOf(address = ""): URL | null {
  try {
    return new URL(".", address);
  } catch {
    return null;
  }
}
