import type { Client } from "./client";

/** Soon enough to matter, and late enough that the deal's animation and any first taps are over. */
const SETTLE_MS = 3000;

/** In a cluster, moves a seated player's connection to the node that runs their desk, at most once for each hand. */
export function steerToOwner(client: Client): void {
  let inCluster = false;
  client.onMessage("hello", ({ cluster }) => (inCluster = cluster === true));
  client.onEvent((event, _, { you, desk }) => {
    if (!inCluster || you === null || event.type !== "dealt" || event.deal > 0) return;
    setTimeout(async () => {
      if (client.desk.value?.desk !== desk) return;
      const ack = await client.send<{ via: string | null }>("steer");
      if (ack.ok && ack.via) client.connection.move(ack.via);
    }, SETTLE_MS);
  });
}
