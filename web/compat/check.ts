/** Lists all that the client uses and the browsers of `browserslist` lack. */
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import ts from "typescript";
import type { Finding } from "./browsers.ts";
import { checkScript } from "./scripts.ts";
import { checkStyles } from "./styles.ts";

const web = join(import.meta.dirname, "..");

export function checkFolder(folder: string): string[] {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));
  const scripts = files.filter((name) => /(?<!\.test)\.tsx?$/.test(name));
  const { config } = ts.readConfigFile(join(web, "tsconfig.json"), ts.sys.readFile);
  const program = ts.createProgram(scripts, ts.parseJsonConfigFileContent(config, ts.sys, web).options);

  function findingsIn(path: string): Finding[] {
    const script = scripts.includes(path) && program.getSourceFile(path);
    if (script) return checkScript(program, script);
    return path.endsWith(".css") ? checkStyles(readFileSync(path, "utf8")) : [];
  }

  return files.flatMap((path) =>
    findingsIn(path).map(
      ({ line, feature, lacking }) => `${relative(folder, path)}:${line} ${feature} is not in ${lacking.join(", ")}`,
    ),
  );
}
