import { lazy } from "../app/lazy";

/** The encoder is fetched when a code is first shown. */
export const QrCode = lazy(async () => (await import("./QrDrawing")).QrDrawing);
