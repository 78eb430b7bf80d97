import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Site } from "../app/session";
import { api } from "../net";
import type { State } from "../protocol.gen";
import { inviteLink } from "./address";

const site = signal<Pick<Site, "url"> | null>(null);

/** Where others can reach this server, once it has said. */
export function useSite(): Pick<Site, "url"> | null {
  useEffect(() => {
    void api<Site>("GET", "site").then((answer) => (site.value = answer.ok ? answer.data : { url: null }));
  }, []);
  return site.value;
}

export function useInviteLink({ desk, invite }: State): string | null {
  const known = useSite();
  return known && inviteLink(known.url, location.href, desk, invite);
}
