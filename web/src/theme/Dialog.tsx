import "./dialog.css";
import { type ComponentChildren, createPortal } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { strings } from "../i18n";
import { Icon } from "./Icon";

const t = strings({ close: ["Close", "关闭"] });

interface Props {
  title: string;
  onClose: () => void;
  /** For a long text: the dialog is wider, and its head stays in view. */
  wide?: boolean;
  children: ComponentChildren;
}

const stack: HTMLElement[] = [];

/**
 * A modal that is open for as long as it is rendered. Escape, the cross and a tap outside call `onClose`.
 * It is no `<dialog>`, which Safari has only from 15.4.
 */
export function Dialog({ title, onClose, wide, children }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  const pressedOutside = useRef(false);
  const close = useRef(onClose);
  close.current = onClose;

  useLayoutEffect(() => {
    const dialog = ref.current;
    if (!dialog) return;
    const opener = document.activeElement;
    const onKey = (event: KeyboardEvent) => {
      if (stack[stack.length - 1] !== dialog) return;
      if (event.key === "Tab") keepFocusIn(dialog, event);
      if (event.key === "Escape" && !event.isComposing) {
        event.stopImmediatePropagation();
        close.current();
      }
    };
    stack.push(dialog);
    document.addEventListener("keydown", onKey);
    (dialog.querySelector<HTMLElement>("[autofocus]") ?? tabStops(dialog)[0])?.focus();
    return () => {
      stack.splice(stack.indexOf(dialog), 1);
      document.removeEventListener("keydown", onKey);
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);

  // A drag that begins in a field and ends outside is a click on the backdrop too, and must not close it.
  return createPortal(
    <div
      class="backdrop"
      onPointerDown={(event) => (pressedOutside.current = event.target === event.currentTarget)}
      onClick={(event) => pressedOutside.current && event.target === event.currentTarget && onClose()}
    >
      <div ref={ref} class={`panel dialog${wide ? " wide" : ""}`} role="dialog" aria-modal="true" aria-label={title}>
        <div class="dialog-head">
          <h2>{title}</h2>
          <button type="button" class="quiet round" aria-label={t.close} onClick={onClose}>
            <Icon name="close" />
          </button>
        </div>
        <div class="stack">{children}</div>
      </div>
    </div>,
    document.body,
  );
}

function tabStops(dialog: HTMLElement): HTMLElement[] {
  const controls = dialog.querySelectorAll<HTMLElement>(
    "a[href], button, input, select, textarea, summary, [tabindex]",
  );
  return [...controls].filter(
    (each) => each.tabIndex >= 0 && !each.matches(":disabled") && each.getClientRects().length,
  );
}

function keepFocusIn(dialog: HTMLElement, event: KeyboardEvent): void {
  const stops = tabStops(dialog);
  if (event.shiftKey) stops.reverse();
  if (dialog.contains(document.activeElement) && document.activeElement !== stops[stops.length - 1]) return;
  event.preventDefault();
  stops[0]?.focus();
}
