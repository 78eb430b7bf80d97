/** Typed or pasted text as the server takes it: on one line, without the unseen direction marks that chat apps add. */
export function plainText(typed: string): string {
  return typed
    .replace(/[\p{Bidi_Control}\p{Cs}\ufeff]/gu, "")
    .replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ")
    .trim();
}
