// An ESLint rule against CSS that one of the oldest browsers lacks, outside an `@supports`.

import { lacking, mdn } from "./oldest.js";

const { properties, selectors, types, "at-rules": atRules } = mdn.css;
/** MDN files a function or unit by itself, or under the type of its value. */
const values = Object.assign({}, ...Object.values(types), types.gradient, types);

/** @type {import("eslint").Rule.RuleModule} */
export default {
  meta: { schema: [{ type: "array", description: "The names that are let through." }] },
  create(context) {
    const [allowed] = context.options;
    const around = (node) => context.sourceCode.getAncestors(node);
    const check = (node, name, feature) => {
      // The build adds prefixes.
      const browsers = lacking(feature, { prefixed: true });
      const guarded = around(node).some((each) => each.type === "Atrule" && each.name === "supports");
      if (browsers && !guarded && !allowed.includes(name)) {
        context.report({ loc: node.loc, message: `${name} is not in ${browsers}.` });
      }
    };
    return {
      Atrule: (node) => check(node, `@${node.name}`, atRules[node.name]),
      Feature: (node) => check(node, context.sourceCode.getText(node), atRules.media[node.name]),
      PseudoClassSelector: (node) => check(node, `:${node.name}`, selectors[node.name]),
      // One with a vendor's prefix is meant for that browser alone.
      "PseudoElementSelector[name!=/^-/]": (node) => check(node, `::${node.name}`, selectors[node.name]),
      Declaration: (node) => check(node, node.property, properties[node.property]),
      Function: (node) => check(node, `${node.name}()`, values[node.name]),
      Dimension: (node) => check(node, node.unit, types.length[node.unit]),
      "Declaration Identifier"(node) {
        const { property } = around(node).findLast((each) => each.type === "Declaration");
        if (allowed.includes(property) || lacking(properties[property], { prefixed: true })) return;
        check(node, `${property}: ${node.name}`, properties[property]?.[node.name]);
      },
    };
  },
};
