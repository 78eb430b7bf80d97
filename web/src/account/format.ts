import { locale } from "../i18n";

export function signed(value: number): string {
  return value < 0 ? `−${-value}` : value ? `+${value}` : "0";
}

/** A change keeps its sign at zero, or it would be read as the new value. */
export const signedChange = (value: number): string => (value ? signed(value) : "+0");

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function when(time: string): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return time;
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const regional = navigator.language.startsWith(locale()) ? navigator.language : locale();
  return date.toLocaleString(regional, { year, month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
}
