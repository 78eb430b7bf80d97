import { api, type Ack } from "../net";

/** Saves the player's data from a real address, since the browsers inside chat apps do nothing with a `blob:` one. */
export async function downloadMyData(): Promise<Ack> {
  const allowed = await api("POST", "browser/download", { origin: location.origin });
  if (allowed.ok) {
    const link = document.createElement("a");
    link.href = "api/v1/browser/my-data.json";
    link.download = "";
    link.click();
  }
  return allowed;
}
