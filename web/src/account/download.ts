import { api, type Ack } from "../net";

/** Saves a file of the player's from a real address, since the browsers inside chat apps do nothing with a `blob:` one. */
export async function download(file: string): Promise<Ack> {
  const allowed = await api("POST", "browser/download", { origin: location.origin });
  if (allowed.ok) {
    const link = document.createElement("a");
    link.href = `api/v1/browser/${file}`;
    link.download = "";
    link.click();
  }
  return allowed;
}

export const downloadMyData = (): Promise<Ack> => download("my-data.json");
