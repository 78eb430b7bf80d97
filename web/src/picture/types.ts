import type { Player } from "../protocol.gen";

export interface Row {
  /** A place or a number, before the name. */
  mark?: string;
  /** Draws their face. */
  player?: Player;
  role?: "landlord" | "peasant" | null;
  name: string;
  /** Small print under the name. */
  note?: string;
  /** Figures. One that begins with + or − is coloured. */
  cells: string[];
  /** Picks the row out, as for a winner or a total. */
  strong?: boolean;
}

/** A table to post in a chat. The site's name and the date are added; nothing in it may be a secret. */
export interface Picture {
  title: string;
  subtitle?: string;
  /** The headings of the figures' columns, four at most. */
  columns?: string[];
  rows: Row[];
}
