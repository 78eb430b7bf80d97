import "./site.css";
import { host } from "./host";

export function HostNotice() {
  const { notice } = host.value;
  return notice ? (
    <p class="host-notice" dir="auto" tabIndex={0}>
      {notice}
    </p>
  ) : null;
}

/** The server has checked each address's scheme. */
export function HostLinks() {
  const { links } = host.value;
  return links?.length ? (
    <footer class="host-links">
      {links.map(({ text, url }, at) => (
        <a key={at} href={url ?? undefined} target="_blank" rel="noreferrer" dir="auto">
          {text}
        </a>
      ))}
    </footer>
  ) : null;
}
