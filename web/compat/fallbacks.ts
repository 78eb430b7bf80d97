import type { Plugin } from "postcss";

const ALIGNMENT = /^(align|justify)-(content|items|self)$/;

/** The older spellings that Lightning CSS does not add. */
export const fallbacks: Plugin = {
  postcssPlugin: "fallbacks",
  Once(root) {
    root.walkDecls((declaration) => {
      const { prop, value } = declaration;
      if (prop === "overflow-wrap" && value === "anywhere") {
        declaration.assign({ prop: "word-break", value: "break-word" });
      } else if (ALIGNMENT.test(prop) && (value === "start" || value === "end")) {
        // In a flex box, Chrome before 93 and Safari before 15.4 accept these and ignore them.
        declaration.value = `flex-${value}`;
      }
    });
  },
};
