/** What the host's settings say of their site. The server writes it into the page, so it is known from the start. */
import { signal } from "@preact/signals";
import { t } from "../app/strings";

export interface Host {
  name: string | null;
  notice: string | null;
  links: { text: string; url: string | null }[];
  admit: "anyone" | "accounts" | "approved";
}

const written = document.querySelector<HTMLMetaElement>("meta[name=landlord-site]")?.content;

export const host = signal<Partial<Host>>(written ? (JSON.parse(written) as Host) : {});

export const siteName = (): string => host.value.name ?? t.title;
