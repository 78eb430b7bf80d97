import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Site } from "../app/session";
import { api, link } from "../net";
import type { State } from "../protocol.gen";
import { host } from "../site/host";
import { inviteLink } from "./address";

type Known = Pick<Site, "url"> & Partial<Site>;

const site = signal<Known | null>(null);

/** What the server says of itself. Each new connection asks again, since a restart may have changed it. */
export function useSite(): Known | null {
  const online = link.value === "online";
  useEffect(() => {
    if (!online) return;
    void api<Site>("GET", "site").then((answer) => {
      site.value = answer.ok ? answer.data : (site.value ?? { url: null });
      if (answer.ok) host.value = answer.data;
    });
  }, [online]);
  return site.value;
}

export function useInviteLink({ desk, invite }: State): string | null {
  const known = useSite();
  return known && inviteLink(known.url, location.href, desk, invite);
}
