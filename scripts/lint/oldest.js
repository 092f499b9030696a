// What the oldest browsers in package.json's `browserslist` lack, by MDN's data.

import { createRequire } from "node:module";
import browserslist from "browserslist";

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

const MDN_NAMES = { ios_saf: "safari_ios" };
const byVersion = new Intl.Collator("en", { numeric: true }).compare;

/** Each browser's newest versions come first, so its oldest is the one that stays. */
const oldest = new Map(
  browserslist().map((each) => {
    const [name, version] = each.split(/[ -]/);
    return [MDN_NAMES[name] ?? name, version];
  }),
);

/**
 * The browsers that lack a feature, in words. Empty if all have it, or MDN does not list it.
 * @param {any} feature A node of MDN's data.
 * @param {{ prefixed?: boolean }} [options] Whether it counts under a vendor's prefix.
 */
export function lacking(feature, { prefixed = false } = {}) {
  const has = (browser, version) =>
    [feature.__compat.support[browser]].flat().some(
      ({ version_added: added, version_removed: removed, flags, prefix, alternative_name: renamed }) =>
        /\d/.test(added) &&
        byVersion(added.replace("≤", ""), version) <= 0 &&
        !(removed && byVersion(removed, version) <= 0) &&
        !(flags || renamed || (prefix && !prefixed)),
    );
  return [...(feature?.__compat ? oldest : [])]
    .filter(([browser, version]) => !has(browser, version))
    .map(([browser, version]) => `${mdn.browsers[browser].name} ${version}`)
    .join(", ");
}
