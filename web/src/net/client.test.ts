import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { Client } from "./client";
import type { Pong } from "./messages";
import { Shelf } from "./storage";
import { FakeServer, readied, waiting } from "./testing";

const MOVE = { turn: 7, cards: ["3S"] };

let server: FakeServer;
let client: Client;

const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);
const link = () => client.connection.link.value;

function sitDown() {
  server.hello("d");
  server.line.message("desk:state", waiting());
}

function pong(body: Pong) {
  server.line.sent[0]?.answer({ ok: true, ...body });
}

async function drop() {
  server.line.lost("dropped");
  await pass(1000);
}

beforeEach(() => {
  vi.useFakeTimers();
  server = new FakeServer();
  const refused = new Shelf(() => {
    throw new Error("storage is blocked");
  });
  client = new Client(server.dial, refused);
  client.connection.open();
});

afterEach(() => void vi.useRealTimers());

describe("the connection", () => {
  test.each(["rate_limited", "unavailable", "dropped"])(
    "tries again after %s, for as long as it takes",
    async (reason) => {
      for (let attempts = 1; attempts < 30; attempts++) {
        expect(server.lines).toHaveLength(attempts);
        server.line.lost(reason);
        expect(link()).toBe("reconnecting");
        await pass(5000);
      }
      server.hello();
      expect(link()).toBe("online");
      expect(server.lines.filter((line) => !line.closed)).toHaveLength(1);
    },
  );

  test.each(["unauthorized", "unsupported_protocol"])("waits for the player after %s", async (reason) => {
    server.line.lost(reason);
    client.connection.wake("desk:sync");
    await pass(60_000);
    expect([link(), server.lines.length]).toEqual([reason, 1]);
  });

  test("gives up on a line that never says hello", async () => {
    await pass(16_000);
    expect(server.lines.map((line) => line.closed)).toEqual([true, false]);
  });

  test("waits longer for each hello of a server that is reached", async () => {
    for (const [at, patience] of [5000, 10_000, 20_000, 20_000].entries()) {
      server.line.opened();
      await pass(patience - 1);
      expect(server.lines).toHaveLength(at + 1);
      await pass(500);
      expect(server.lines).toHaveLength(at + 2);
    }
  });

  test("pings a quiet line at a desk, and replaces it within 8 s of its death", async () => {
    sitDown();
    await pass(2000);
    pong({ desk: "d", seq: 10 });
    await pass(8000);
    expect(server.lines.map((line) => line.sent.map(({ intent }) => intent))).toEqual([["ping", "ping"], []]);
  });

  test.each([
    { desk: "d", seq: 11 },
    { desk: null, seq: 0 },
  ])("replaces a line that lost its last message, as the pong %o shows", async (body) => {
    sitDown();
    await pass(2000);
    pong(body);
    await pass(500);
    expect(server.lines.map((line) => line.closed)).toEqual([true, false]);
  });

  test("ignores a line that it has replaced", async () => {
    const old = server.line;
    await drop();
    sitDown();
    old.message("desk:gone", { desk: "d", reason: "closed" });
    old.lost("unauthorized");
    expect([link(), client.desk.value?.desk]).toEqual(["online", "d"]);
  });

  test("keeps a line that answers on waking, even with a refusal", async () => {
    server.hello();
    client.connection.wake("desk:sync");
    server.answer("not_seated");
    await pass(60_000);
    expect([link(), server.lines.length]).toEqual(["online", 1]);
  });

  test("replaces a line that died in its sleep", async () => {
    sitDown();
    client.connection.wake("desk:sync");
    await pass(4000);
    expect([link(), server.lines.length]).toEqual(["reconnecting", 2]);
  });

  test("skips the pause on waking", () => {
    server.line.lost("dropped");
    client.connection.wake("desk:sync");
    expect(server.lines).toHaveLength(2);
  });
});

describe("intents", () => {
  test("wait for the first hello, in order", async () => {
    void client.send("desk:create");
    void client.send("desk:ready");
    server.hello();
    await pass(0);
    expect(server.intents).toEqual(["desk:create", "desk:ready"]);
  });

  test("are answered `offline` when no line comes", async () => {
    const ack = client.send("desk:quick");
    await pass(9000);
    expect(await ack).toMatchObject({ ok: false, error: { code: "offline" } });
  });

  test("a move whose answer was lost is sent again on the next line", async () => {
    sitDown();
    const ack = client.send("hand:play", MOVE);
    server.line.lost("dropped");
    await pass(14_000);
    sitDown();
    await pass(0);
    expect(server.line.sent).toMatchObject([{ intent: "hand:play", payload: MOVE }]);
    server.answer();
    expect(await ack).toEqual({ ok: true });
  });

  test("a move is sent again while storage fails, but not once it is judged", async () => {
    sitDown();
    const ack = client.send("hand:play", MOVE);
    server.answer("unavailable");
    await pass(1000);
    server.answer("does_not_beat");
    await pass(5000);
    expect(await ack).toMatchObject({ error: { code: "does_not_beat" } });
    expect(server.intents).toEqual(["hand:play", "hand:play", "ping"]);
  });

  test("a move is dropped if the seat has gone meanwhile", async () => {
    sitDown();
    const ack = client.send("hand:play", MOVE);
    server.line.lost("dropped");
    await pass(14_000);
    server.hello(null);
    expect((await ack).ok).toBe(false);
    expect([server.intents, client.desk.value]).toEqual([[], null]);
  });

  test("nothing else is ever sent twice", async () => {
    sitDown();
    const ack = client.send("desk:add_bot");
    await drop();
    sitDown();
    await pass(1500);
    expect([(await ack).ok, server.intents]).toEqual([false, []]);
  });
});

describe("the desk", () => {
  test("hears each event once, and none of another desk", () => {
    const heard: number[] = [];
    client.onEvent((event) => heard.push(event.seq));
    sitDown();
    for (const event of [readied(10), readied(11), readied(11), readied(12, "other")])
      server.line.message("desk:event", event);
    expect([heard, client.desk.value?.seq, server.intents]).toEqual([[11], 11, []]);
  });

  test("asks for one sync on a gap, and goes on from the state", () => {
    sitDown();
    for (const seq of [12, 13]) server.line.message("desk:event", readied(seq));
    expect([server.intents, client.desk.value?.seq]).toEqual([["desk:sync"], 10]);
    server.line.message("desk:state", waiting({ seq: 13 }));
    server.line.message("desk:event", readied(14));
    expect(client.desk.value?.seq).toBe(14);
  });

  test("outlives the end of a watch elsewhere", () => {
    sitDown();
    server.line.message("desk:gone", { desk: "other", reason: "left" });
    expect(client.desk.value?.desk).toBe("d");
  });

  test("is watched again after a drop, until it has closed", async () => {
    server.hello();
    const watch = { desk: "d", invite: "secret" };
    void client.watch(watch);
    server.line.message("desk:state", waiting({ you: null }));
    server.answer();
    await pass(0);
    await drop();
    server.hello();
    expect(server.line.sent).toMatchObject([{ intent: "desk:watch", payload: watch }]);
    expect(client.desk.value?.desk).toBe("d");
    server.answer("not_found");
    await pass(0);
    expect([client.desk.value, client.watched]).toEqual([null, null]);
  });
});
