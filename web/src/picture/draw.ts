/** Draws a table on the felt, at a phone's width. The colours are the light theme's, whatever the page's is. */
import { h, render } from "preact";
import { locale, strings } from "../i18n";
import { siteName } from "../site/host";
import { Avatar } from "../theme";
import type { Picture, Row } from "./types";

const t = strings({ more: [(count: number) => `and ${count} more`, (count: number) => `还有 ${count} 行`] });

const WIDTH = 375;
const SCALE = 2;
const MARGIN = 16;
const LEFT = MARGIN + 14;
const RIGHT = WIDTH - LEFT;
const FACE = 36;
const FOOT = 46;
const MOST_ROWS = 120; // Safari draws nothing on a canvas of more than 4096 × 4096 pixels.
const INK = "#1e2a26";
const SOFT = "#535f59";

interface Type {
  size: number;
  colour: string;
  bold?: boolean;
  align?: CanvasTextAlign;
}

/** The picture as a PNG's `data:` address. */
export async function draw({ title, subtitle, columns, rows: all }: Picture): Promise<string> {
  const rest = all.length - MOST_ROWS;
  const rows = rest > 0 ? [...all.slice(0, MOST_ROWS), { name: t.more(rest), cells: [] }] : all;
  const faces = await Promise.all(rows.map(faceOf));
  const top = MARGIN + (subtitle ? 84 : 64);
  const bottom = rows.reduce((y, row) => y + heightOf(row), top + (columns ? 30 : 0));

  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [WIDTH * SCALE, (bottom + FOOT) * SCALE];
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("there is no canvas");
  pen.scale(SCALE, SCALE);
  const band = (y: number, height: number, colour: string | CanvasGradient) => {
    pen.fillStyle = colour;
    pen.fillRect(MARGIN, y, WIDTH - 2 * MARGIN, height);
  };

  pen.fillStyle = "#11644c";
  pen.fillRect(0, 0, WIDTH, bottom + FOOT);
  const foot = { size: 13, colour: "#e0f2e9" };
  const day = new Date().toLocaleDateString(locale(), { dateStyle: "medium" });
  write(pen, siteName(), MARGIN + 4, bottom + FOOT / 2, 220, { ...foot, size: 15, bold: true, colour: "#ffe29a" });
  write(pen, day, WIDTH - MARGIN - 4, bottom + FOOT / 2, 110, { ...foot, align: "right" });

  outline(pen, MARGIN, MARGIN, WIDTH - 2 * MARGIN, bottom - MARGIN, 14);
  pen.clip();
  const lacquer = pen.createLinearGradient(0, MARGIN, 0, top);
  lacquer.addColorStop(0, "#b52a25");
  lacquer.addColorStop(1, "#8c1a1a");
  band(MARGIN, top - MARGIN, lacquer);
  band(top, bottom - top, "#fffdf7");
  const heading = { size: 26, bold: true, colour: "#ffe29a", align: "center" } as const;
  write(pen, title, WIDTH / 2, MARGIN + 33, RIGHT - LEFT, heading);
  write(pen, subtitle ?? "", WIDTH / 2, MARGIN + 63, RIGHT - LEFT, { size: 14, colour: "#fff", align: "center" });

  const count = Math.max(...rows.map(({ cells }) => cells.length), 1);
  const named = rows.some(({ player }) => player);
  const column = named ? Math.min(72, 168 / count) : 252 / Math.max(count, 3);
  const figures = (cells: string[], y: number, type: (cell: string) => Type) =>
    cells.forEach((cell, at) =>
      write(pen, cell, RIGHT - (count - 1 - at) * column, y, column - 6, { ...type(cell), align: "right" }),
    );

  let y = top;
  if (columns) {
    band(y, 30, "#efe9da");
    figures(columns, y + 15, () => ({ size: 13, bold: true, colour: SOFT }));
    y += 30;
  }
  rows.forEach((row, at) => {
    const height = heightOf(row);
    const middle = y + height / 2;
    if (row.strong) band(y, height, "#fdf1d3");
    band(y, 0.5, "#d9d0ba");
    let x = LEFT;
    if (row.mark) {
      write(pen, row.mark, x + 8, middle, 26, { size: 15, bold: true, colour: SOFT, align: "center" });
      x += 26;
    }
    const face = faces[at];
    if (face) {
      pen.save();
      outline(pen, x, middle - FACE / 2, FACE, FACE, FACE / 2);
      pen.clip();
      pen.drawImage(face, x, middle - FACE / 2, FACE, FACE);
      pen.restore();
      x += FACE + 8;
    }
    const room = RIGHT - x - (row.cells.length ? count * column : 0);
    write(pen, row.name, x, middle - (row.note ? 9 : 0), room, { size: 16, bold: true, colour: INK });
    write(pen, row.note ?? "", x, middle + 11, room, { size: 12, colour: SOFT });
    figures(row.cells, middle, (cell) => ({
      size: count === 1 ? 22 : 16,
      bold: row.strong ?? count === 1,
      colour: /^\+.*[1-9]/.test(cell) ? "#0d6a4f" : /^[−-]\d/.test(cell) ? "#b3261e" : INK,
    }));
    y += height;
  });
  return canvas.toDataURL("image/png");
}

const heightOf = ({ player, note }: Row) => (note ? 58 : player ? 48 : 34);

/** Text that is too long for its room is first made smaller, then cut. */
function write(pen: CanvasRenderingContext2D, text: string, x: number, y: number, room: number, type: Type): void {
  const family = getComputedStyle(document.body).fontFamily;
  const setSize = (size: number) => (pen.font = `${type.bold ? 700 : 400} ${size}px ${family}`);
  setSize(type.size);
  setSize(type.size * Math.max(0.72, Math.min(1, (room - 1) / pen.measureText(text).width)));
  const letters = [...text];
  while (pen.measureText(text).width > room && letters.pop()) text = `${letters.join("")}…`;
  pen.fillStyle = type.colour;
  pen.textAlign = type.align ?? "left";
  pen.textBaseline = "middle";
  pen.fillText(text, x, y);
}

/** A rounded rectangle; `roundRect` is too new for the oldest browsers that we serve. */
function outline(pen: CanvasRenderingContext2D, x: number, y: number, width: number, height: number, radius: number) {
  pen.beginPath();
  pen.moveTo(x + radius, y);
  pen.arcTo(x + width, y, x + width, y + height, radius);
  pen.arcTo(x + width, y + height, x, y + height, radius);
  pen.arcTo(x, y + height, x, y, radius);
  pen.arcTo(x, y, x + width, y, radius);
}

async function faceOf({ player, role }: Row): Promise<HTMLImageElement | null> {
  if (!player) return null;
  const holder = document.createElement("div");
  render(h(Avatar, { player, role }), holder);
  const drawing = holder.firstElementChild;
  if (!drawing) return null;
  // Firefox draws an SVG only if it states its size.
  for (const side of ["width", "height"]) drawing.setAttribute(side, String(FACE * SCALE));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(drawing))}`;
  render(null, holder);
  await image.decode();
  return image;
}
