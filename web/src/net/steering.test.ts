import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Client } from "./client";
import { steerToOwner } from "./steering";
import { Shelf } from "./storage";
import { FakeServer, NO_WAITS, seat, turn, waiting } from "./testing";

let server: FakeServer;
let client: Client;

const open = () => server.lines.map(({ closed }) => !closed);

async function deal(cluster: boolean) {
  server.line.message("hello", { player: seat("me").player, desk: "d", cluster });
  server.line.message("desk:state", waiting());
  const dealt = {
    type: "dealt",
    hand: "h",
    deal: 0,
    cards: [],
    turn: turn(0, "bid"),
    match: null,
    open: [1, 1, 1],
    open_cards: [],
  };
  server.line.message("desk:event", { desk: "d", seq: 11, waits: NO_WAITS, ...dealt });
  for (const ms of [2000, 1000]) {
    await vi.advanceTimersByTimeAsync(ms);
    for (const { answer } of server.line.sent) answer({ ok: true, desk: "d", seq: 11, via: "key" } as never);
  }
  await vi.advanceTimersByTimeAsync(0);
}

beforeEach(() => {
  vi.useFakeTimers();
  server = new FakeServer();
  const blocked = new Shelf(() => {
    throw new Error("storage is blocked");
  });
  client = new Client(server.dial, blocked);
  steerToOwner(client);
  client.connection.open();
});

afterEach(() => void vi.useRealTimers());

test("a single server is never asked the way", async () => {
  await deal(false);
  expect(server.intents).not.toContain("steer");
});

test("the old line is closed only once the new one is greeted", async () => {
  await deal(true);
  expect([server.line.via, open()]).toEqual(["key", [true, true]]);
  server.hello("d");
  expect([client.connection.link.value, open()]).toEqual(["online", [false, true]]);
  void client.send("desk:sync");
  expect(server.intents).toEqual(["desk:sync"]);
});

test("a move is given up while an intent waits for its answer", async () => {
  await deal(true);
  const answer = client.send("desk:chat", { text: "hi" });
  server.hello("d");
  expect(open()).toEqual([true, false]);
  server.lines[0]?.sent.forEach((sent) => sent.answer({ ok: true }));
  expect(await answer).toEqual({ ok: true });
});

test("a ping does not hold a move up", async () => {
  await deal(true);
  await vi.advanceTimersByTimeAsync(2000);
  expect(server.lines[0]?.sent.map(({ intent }) => intent)).toEqual(["ping", "steer", "ping"]);
  server.hello("d");
  expect(open()).toEqual([false, true]);
});

test("a new line that fails leaves the old one alone", async () => {
  await deal(true);
  server.line.lost("rate_limited");
  expect([client.connection.link.value, server.lines[0]?.closed]).toEqual(["online", false]);
});

test("after a drop the key is not used again, since its node may be the fault", async () => {
  await deal(true);
  server.hello("d");
  server.line.lost("dropped");
  await vi.advanceTimersByTimeAsync(1000);
  expect(server.lines.map(({ via }) => via)).toEqual([undefined, "key", undefined]);
});
