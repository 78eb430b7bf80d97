import { lazy } from "../app/lazy";

export const RatingChange = lazy(async () => (await import("./RatingLine")).RatingLine, { quiet: true });
