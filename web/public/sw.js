/* global self, fetch, Response */
// Caches nothing, so no stale client can outlive a new server. It only gives the installed app
// a page of its own when the server cannot be reached, which tries again by itself.
const UNREACHABLE = `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>Landlord</title>
<link rel="icon" href="data:,"><script>setTimeout(() => location.reload(), 3000)</script>
<body style="margin:35vh 1rem 0;background:#11644c;color:#fffaf0;font:1.2rem system-ui;text-align:center">
<p>The server cannot be reached. Trying again…</p><p lang="zh-CN">连不上服务器，正在重试…</p>`;

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("fetch", (event) => {
  const { mode, url } = event.request;
  if (mode !== "navigate" || url.split(/[?#]/)[0] !== self.registration.scope) return;
  const unreachable = () => new Response(UNREACHABLE, { headers: { "Content-Type": "text/html" } });
  event.respondWith(fetch(event.request).catch(unreachable));
});
