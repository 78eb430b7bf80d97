import type { ComponentChildren } from "preact";
import { lazy } from "./lazy";
import { shutOut } from "./session";

export const Gate = lazy(async () => (await import("./Gate")).Gate);

/** A part of a page that needs a player. The gate stands in its place, so the address stays where they were going. */
export function NeedsPlayer({ children }: { children: ComponentChildren }) {
  return shutOut.value ? <Gate heading="h2" /> : <>{children}</>;
}
