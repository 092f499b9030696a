// An ESLint rule against globals, methods and properties that one of the oldest browsers lacks.
//
// ESLint knows no types, so a member is judged by its name: it passes if anything that every browser
// has goes by that name. tsc's `lib` catches the rest of the language's own, such as an iterator's `map`.

import { lacking, mdn } from "./oldest.js";

const owners = { ...mdn.api, ...mdn.javascript.builtins };
const globals = { ...mdn.api.Window, ...owners };
const WELL_KNOWN = { document: mdn.api.Document, navigator: mdn.api.Navigator, window: globals, self: globals };

/** The standards that a page of text uses. Those for video calls and the like share names with our data. */
const EVERYDAY = /whatwg|tc39|csswg|FileAPI|ServiceWorker|clipboard|uievents|pointerevents|selection/;

/** Who lacks each member, by name. Those of an owner that is itself lacking cannot be reached. */
const members = new Map();
for (const owner of Object.values(owners).filter((each) => EVERYDAY.test(each.__compat?.spec_url) && !lacking(each))) {
  for (const [name, member] of Object.entries(owner)) {
    if (members.get(name) !== "") members.set(name, lacking(member));
  }
}

/**
 * @param {string | undefined} ownerName
 * @param {string} name
 */
function lackingMember(ownerName, name) {
  const owner = WELL_KNOWN[ownerName] ?? owners[ownerName];
  const known = owner?.[`${name}_static`] ?? owner?.[name];
  return known ? lacking(known) : members.get(name);
}

/** @type {import("eslint").Rule.RuleModule} */
export default {
  create(context) {
    const check = (node, browsers) => browsers && context.report({ node, message: `${node.name} is not in ${browsers}.` });
    return {
      // Writing `?.` after it shows that the script can do without.
      "MemberExpression[computed=false] > Identifier.property"(node) {
        const { parent } = node;
        const guarded = parent.parent.optional && [parent.parent.object, parent.parent.callee].includes(parent);
        if (!guarded) check(node, lackingMember(parent.object.name, node.name));
      },
      Program(program) {
        const { through, variables } = context.sourceCode.getScope(program);
        for (const { identifier } of [...through, ...variables.flatMap((each) => each.references)]) {
          check(identifier, lacking(globals[identifier.name]));
        }
      },
    };
  },
};
