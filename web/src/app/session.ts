/** Who this page plays as. A token is replaced unasked only once the server has said that it is dead. */
import { batch, computed, effect, signal } from "@preact/signals";
import { suggestName } from "../lobby/names";
import { adoptToken, api, browserShelf, client, link, me, onMessage, tabShelf, token } from "../net";
import type { Ack, Refusal } from "../net";
import { shelfOf, storedToken, storeToken, tokenScope, type Scope } from "../net/token";
import type { Options } from "../protocol.gen";
import type { Host } from "../site/host";
import { t } from "./strings";
import { notify } from "./toasts";

export interface Site extends Host {
  url: string | null;
  password: boolean;
  quick_options: Options;
  daily_boards: number;
}

type Refused = "banned" | "unknown" | "account" | "approval";

const RETRY_MS = 3000;

/** Set while a guest cannot be made without the site's password. */
export const passwordWanted = signal<Scope | null>(null);
/** Why the server refuses this page's token, once it has said. */
export const refused = signal<Refused | null>(null);
/** Whether the person must get past the gate before they can do anything as a player. */
export const shutOut = computed(() => Boolean(passwordWanted.value ?? refused.value) || link.value === "unauthorized");

let retry: ReturnType<typeof setTimeout> | undefined;
// The token that the server's cookie is known to hold.
let remembered: string | null = null;

export function startSession(): void {
  onMessage("hello", ({ player }) => void remember(player.id));
  effect(() => {
    if (link.value === "unauthorized") void explainRefusal();
  });
  browserShelf.onChange("token", () => {
    const shared = storedToken();
    if (shared && shutOut.value && !me.value && tokenScope() === "browser") become(shared);
  });
  if (token()) client.connection.open();
  else void becomeGuest("browser");
}

/** Plays as the player of this token from now on. */
export function become(next: string, scope = tokenScope()): void {
  clearTimeout(retry);
  batch(() => {
    passwordWanted.value = refused.value = null;
    adoptToken(next, scope);
  });
}

/** Forgets a player whose token is dead, and their notes. Carries on as whoever the browser is now, or a new guest. */
export function startOver(dead = token()): void {
  if (dead !== token()) return;
  const scope = tokenScope();
  const isCurrent = storedToken() === dead;
  const player = me.value?.id ?? (isCurrent ? shelfOf(scope).get<string>("player") : null);
  batch(() => {
    client.close();
    refused.value = null;
  });
  if (player) forgetNotes(player);
  // A tab keeps its dead token until it has another, or it would fall back on the browser's player.
  if (isCurrent && scope === "browser") storeToken(null, scope);
  void becomeGuest(scope);
}

export function forgetNotes(player: string): void {
  for (const shelf of [browserShelf, tabShelf]) shelf.forgetMentionsOf(player);
}

/** Keeps trying until there is a player, or a password to ask for. The browser's own player comes before a new one. */
export async function becomeGuest(scope: Scope): Promise<void> {
  clearTimeout(retry);
  const [site, own] = await Promise.all([api<Site>("GET", "site", undefined, null), browserToken(scope, null)]);
  if (own.ok && own.token) {
    become(own.token, scope);
  } else if (own.ok && site.ok && site.data.password) {
    passwordWanted.value = scope;
  } else if (!own.ok || !site.ok || (await createGuest(scope))) {
    if (!me.value) link.value = "reconnecting";
    later(() => becomeGuest(scope));
  }
}

/** Answers with the refusal, if there is one. */
export async function createGuest(scope: Scope, password?: string): Promise<Refusal | null> {
  const guest = await api<{ token: string }>("POST", "guests", { name: suggestName(), password }, null);
  if (!guest.ok) return guest.error;
  // Another tab may have made a guest meanwhile, who must not be overwritten.
  const shared = scope === "browser" ? browserShelf.get<string>("token") : null;
  become(shared ?? guest.data.token, scope);
  return null;
}

/** Ends this tab's own guest. */
export function rejoinBrowser(): void {
  storeToken(null, "tab");
  client.close();
  void becomeGuest("browser");
}

/** The browser's token, unless it is `dead`: from storage, or else from the cookie, which outlasts Safari's clean-up. */
async function browserToken(scope: Scope, dead: string | null): Promise<Ack<{ token: string | null }>> {
  if (scope === "tab") return { ok: true, token: null };
  const shared = browserShelf.get<string>("token");
  if (shared && shared !== dead) return { ok: true, token: shared };
  const ack = await api<{ token: string | null }>("POST", "browser/recovery", { origin: location.origin }, null);
  return ack.ok ? { ok: true, token: ack.data.token } : ack;
}

/** Notes whose the stored token is, and has the server put the browser's in its cookie. */
async function remember(player: string): Promise<void> {
  const own = token();
  if (own !== storedToken()) return;
  shelfOf(tokenScope()).set("player", player);
  if (tokenScope() === "tab" || own === remembered) return;
  if ((await api("POST", "browser/memory", { origin: location.origin })).ok) remembered = own;
}

/** The socket says only `unauthorized`, so this asks why. It goes on asking for as long as a ban or a wait lasts. */
export async function explainRefusal(): Promise<void> {
  const asked = token();
  const ack = await api<{ waiting?: Refused }>("GET", "me");
  const own = !ack.ok && ack.error.code === "unauthorized" ? await browserToken(tokenScope(), asked) : null;
  if (!asked || token() !== asked || !shutOut.value) return;
  if (own?.ok && own.token) return become(own.token);
  if (own?.ok) return hangUp("unknown");
  if (ack.ok && ack.data.waiting) {
    hangUp(ack.data.waiting);
    return later(explainRefusal);
  }
  if (ack.ok && refused.value) {
    if (refused.value === "banned") notify(t.unbanned);
    return become(asked);
  }
  if (!ack.ok && ack.error.rule === "banned") hangUp("banned");
  later(ack.ok ? () => become(asked) : explainRefusal);
}

function hangUp(why: Refused): void {
  batch(() => {
    refused.value = why;
    client.close();
  });
}

function later(step: () => unknown): void {
  clearTimeout(retry);
  retry = setTimeout(step, RETRY_MS);
}
