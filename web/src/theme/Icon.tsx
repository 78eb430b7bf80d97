const ring = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6 6 18",
  check: "M5 13l4.5 4.5L19 7",
  plus: "M12 5v14M5 12h14",
  more: "M4 7h16M4 12h16M4 17h16",
  leave: "M14 4h5v16h-5M14 12H4M8 8l-4 4 4 4",
  settings: "M4 7h8M18 7h2M4 17h2M12 17h8M12 7a3 3 0 1 0 6 0a3 3 0 1 0-6 0M6 17a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  help: `${ring}M9.5 9.5c0-3 5-3 5 0 0 2-2.5 1.8-2.5 4M12 16.8v.1`,
  clock: `${ring}M12 7v5l3 2`,
  chat: "M4 5h16v11h-9l-4 4v-4H4z",
  log: "M9 6h11M9 12h11M9 18h11M4.5 6h.1M4.5 12h.1M4.5 18h.1",
  bulb: "M9.5 20h5M9 16c0-3-3-3.5-3-7a6 6 0 0 1 12 0c0 3.5-3 4-3 7z",
  sort: "M8 4v16M4 16l4 4 4-4M16 20V4M12 8l4-4 4 4",
  bot: "M5 8h14v11H5zM12 8V4M9.5 12.5v1.5M14.5 12.5v1.5M2 12v3M22 12v3",
  person: "M8 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M4 20c2-6 14-6 16 0",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M9.5 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  link: "M10 14l4-4M8 11l-3 3a3.5 3.5 0 0 0 5 5l3-3M16 13l3-3a3.5 3.5 0 0 0-5-5l-3 3",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  shield: "M12 3l8 3c0 8-2 12-8 15-6-3-8-7-8-15zM8.5 12l2.5 2.5 4.5-5",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9h.1",
  play: "M7 4l13 8-13 8z",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  restart: "M20 4v5h-5M19.4 9A8 8 0 1 0 20 13",
  home: "M3 11l9-7 9 7M6 9v11h12V9M10 20v-6h4v6",
  pause: "M8 5v14M16 5v14",
};

export type IconName = keyof typeof PATHS;

/** Decoration only: the control around it carries the name. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
