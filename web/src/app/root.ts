/** What a screen tells the style sheets about the whole page, for as long as it is shown. */
import { useLayoutEffect } from "preact/hooks";

export function useRootClass(name: string): void {
  useLayoutEffect(() => {
    document.documentElement.classList.add(name);
    return () => document.documentElement.classList.remove(name);
  }, [name]);
}

/** A length of 0 leaves the style sheet's own value in force. */
export function useRootLength(name: `--${string}`, pixels: number): void {
  useLayoutEffect(() => {
    if (pixels) document.documentElement.style.setProperty(name, `${pixels}px`);
    return () => void document.documentElement.style.removeProperty(name);
  }, [name, pixels]);
}
