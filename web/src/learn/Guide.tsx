import "./guide.css";
import { lazy } from "../app/lazy";
import { desk } from "../net";
import { guidedDesk } from "./guided";

const Tip = lazy(async () => (await import("./Tip")).Tip);

export function Guide() {
  const state = desk.value;
  return state?.hand && state.desk === guidedDesk.value ? <Tip state={state} /> : null;
}
