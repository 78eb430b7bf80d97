/**
 * Finds built-ins, DOM APIs and elements that an old browser lacks. The build lowers only syntax.
 * A use passes if it is optional (`a.b?.()`), or if its file asks first (`"b" in a`).
 */
import type { Identifier } from "@mdn/browser-compat-data";
import ts from "typescript";
import { feature, type Finding, lacking } from "./browsers.ts";

export function checkScript(program: ts.Program, file: ts.SourceFile): Finding[] {
  const checker = program.getTypeChecker();
  const findings: Finding[] = [];

  function check(node: ts.Node, name: string, entry: Identifier | undefined): void {
    const without = lacking(entry);
    if (!without.length || file.text.includes(`"${name}" in `)) return;
    const line = file.getLineAndCharacterOfPosition(node.getStart(file)).line + 1;
    findings.push({ line, feature: name, lacking: without });
  }

  function builtIn(node: ts.Node): ts.Declaration | undefined {
    const declarations = checker.getSymbolAtLocation(node)?.declarations;
    return declarations?.find((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()));
  }

  /** MDN files a mixin's members under each interface that has them, so all of a type's ancestors are tried. */
  function lineage(type: ts.Type): string[] {
    const bases = type.isUnion() ? type.types : (type.getBaseTypes() ?? []);
    return [type.getSymbol()?.name ?? "", ...bases.flatMap(lineage)];
  }

  function visit(node: ts.Node): void {
    if (ts.isTypeNode(node)) return;
    if (ts.isPropertyAccessExpression(node)) {
      const declared = builtIn(node.name)?.parent;
      if (declared && !("questionDotToken" in node.parent && node.parent.questionDotToken)) {
        const owners = [
          ts.isInterfaceDeclaration(declared) ? declared.name.text : "",
          node.expression.getText(file),
          ...lineage(checker.getApparentType(checker.getTypeAtLocation(node.expression))),
        ];
        // An object of an interface that is too new can only have come from a use that is checked itself.
        if (!lacking(feature("api", owners[0] ?? "")).length)
          check(node.name, node.name.text, owners.map((owner) => member(owner, node.name.text)).find(Boolean));
      }
      return visit(node.expression);
    }
    if (ts.isJsxOpeningLikeElement(node)) {
      const tag = node.tagName.getText(file);
      if (/^[a-z]/.test(tag)) {
        check(node, `<${tag}>`, feature("html", "elements", tag));
        for (const attribute of node.attributes.properties) {
          const name = attribute.name?.getText(file).toLowerCase() ?? "";
          if (name === "inert" || name === "popover")
            check(attribute, name, feature("html", "global_attributes", name));
        }
      }
    } else if (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text)) {
      check(node, "lookbehind", feature("javascript", "regular_expressions", "lookbehind_assertion"));
    } else if (ts.isIdentifier(node) && builtIn(node)) {
      const name = node.text;
      check(node, name, feature("javascript", "builtins", name) ?? feature("api", name) ?? member("Window", name));
    }
    ts.forEachChild(node, visit);
  }

  visit(file);
  return findings;
}

function member(declaredOn: string, name: string): Identifier | undefined {
  const owner = declaredOn
    .replace(/^Readonly|Constructor$/g, "")
    .replace(/^(Big)?(Int|Uint|Float)\d+(Clamped)?Array$/, "TypedArray");
  return (
    feature("javascript", "builtins", owner, name) ??
    feature("api", owner, name) ??
    feature("api", owner, `${name}_static`)
  );
}
