import { tabShelf } from "../net/storage";

/** A tournament's page. It has the invite where this tab has seen it, so that the address can be passed on. */
export function pathOf(id: string): string {
  const invite = tabShelf.get<string>(`invite:${id}`);
  return `/tournament/${id}${invite ? `/${invite}` : ""}`;
}

export function rememberInvite(id: string, invite: string): void {
  tabShelf.set(`invite:${id}`, invite);
}
