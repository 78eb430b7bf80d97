import { api, type Ack } from "../net";
import type { Record as HandRecord } from "../protocol.gen";

const MAX_FILE_MIB = 100;

const notARecord = (message: string) => ({ ok: false, error: { code: "bad_request", rule: "file", message } }) as const;

/** A file's records, not yet checked: itself, its lines, or the hands of a Download my data file, newest first. */
export async function recordsIn(file: File): Promise<Ack<{ records: unknown[] }>> {
  if (file.size > MAX_FILE_MIB << 20) return notARecord(`it is larger than ${MAX_FILE_MIB} MiB`);
  try {
    const text = (await textOf(file)).trim();
    if (/^\{[^\n]*\}\s*\n\s*\{/.test(text)) return { ok: true, records: linesOf(text) };
    const content = JSON.parse(text) as { profile?: unknown; hands?: unknown } | null;
    return {
      ok: true,
      records: content?.profile && Array.isArray(content.hands) ? content.hands.reverse() : [content],
    };
  } catch (error) {
    return notARecord((error as Error).message);
  }
}

/** JSON Lines, as the arena and `landlord export --full` write them. */
function linesOf(text: string): unknown[] {
  return text.split("\n").flatMap((line, at) => {
    try {
      return line.trim() ? [JSON.parse(line) as unknown] : [];
    } catch (error) {
      throw new Error(`line ${at + 1}: ${(error as Error).message}`, { cause: error });
    }
  });
}

/** The record, once the server has replayed it. It goes without its indentation, which can be most of it. */
export function checked(record: unknown): Promise<Ack<{ data: HandRecord }>> {
  return api<HandRecord>("POST", "verify", record);
}

/** Unlike `file.text()`, a FileReader follows a byte-order mark to UTF-16. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}
