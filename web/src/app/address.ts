/** Keeps the address bar fit to forward: a chat app's "send to a friend" and "open in browser" pass on what it holds. */
import { computed, effect, signal } from "@preact/signals";
import { client, desk } from "../net";
import { isTableEntry, route } from "./route";

/** Whether this is the browser inside WeChat, QQ or another Android app. */
export const inApp = /MicroMessenger|QQ\/|; wv\)/.test(navigator.userAgent);

/** The link of the club at whose desk this page is. */
export const clubPath = signal("");

const invitation = computed(() => {
  const state = desk.value;
  if (!state || state.quick || state.board) return null;
  if (state.club) return clubPath.value.includes(state.club) ? clubPath.value : null;
  const invite = state.invite ?? client.watched?.invite;
  return state.private && !invite ? null : `/join/${state.desk}${invite ? `/${invite}` : ""}`;
});

function show(): void {
  const page = route.value[0];
  const atTable = !page && invitation.value;
  const path = atTable || `/${route.value.join("/")}`;
  const url = new URL(location.href);
  if (atTable || isTableEntry() || (page && !url.hash)) url.hash = path;
  // Some of these apps cut the fragment off, so the query repeats it. A transfer link is the player, and stays out.
  url.searchParams.delete("to");
  if (inApp && path !== "/" && page !== "transfer") url.search = `to=${path}`;
  if (url.href !== location.href || (atTable && !isTableEntry()))
    history.replaceState(atTable && !isTableEntry() ? "desk" : history.state, "", url);
}

export function keepAddressForwardable(): void {
  effect(show);
}
