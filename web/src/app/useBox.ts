import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

export interface Box {
  width: number;
  height: number;
}

/** An element's size in pixels, kept up to date. The oldest browsers that we support cannot tell this to CSS. */
export function useBox(ref: RefObject<HTMLElement | null>): Box {
  const [width, setWidth] = useState(0);
  const [height, setHeight] = useState(0);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = () => {
      setWidth(element.clientWidth);
      setHeight(element.clientHeight);
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element, { box: "border-box" });
    measure();
    return () => observer.disconnect();
  }, []);
  return { width, height };
}
