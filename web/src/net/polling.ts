import { Fetch } from "socket.io-client";

const GOODBYE_MS = 1000;

/** The library's polling never aborts a request, and six that hang would block every later one to the host. */
export class Polling extends Fetch {
  private readonly requests = new AbortController();

  override doPoll(): void {
    this.exchange({}, (text) => this.onData(text));
  }

  override doWrite(body: string, written: () => void): void {
    this.exchange({ method: "POST", body }, written);
  }

  override close(): this {
    setTimeout(() => this.requests.abort(), this.readyState === "opening" ? 0 : GOODBYE_MS);
    // The library ignores a close in the middle of an upgrade.
    if (this.readyState === "pausing" || this.readyState === "paused") this.onClose();
    return super.close();
  }

  private exchange(request: RequestInit, answered: (text: string) => void): void {
    fetch(this.uri(), { ...request, cache: "no-store", signal: this.requests.signal })
      .then((response) => (response.ok ? response.text() : Promise.reject(response.status)))
      .then(answered, (error: unknown) => this.onError("polling failed", error));
  }
}
