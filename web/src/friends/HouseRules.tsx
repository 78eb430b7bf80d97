import { lazy } from "../app/lazy";

export const HouseRulesForm = lazy(async () => (await import("./RulesForm")).RulesForm);
