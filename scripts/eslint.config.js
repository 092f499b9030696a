import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";
import scripts from "./lint/scripts.js";
import styles from "./lint/styles.js";

/** The build rewrites these for older browsers, and nesting too. */
const REWRITTEN = ["light-dark()", "print-color-adjust: exact", "text-decoration: dotted"];
/** A page is whole without these. */
const NICETIES = [
  "(scripting: none)",
  ":user-invalid",
  "@page",
  "break-after: avoid",
  "cursor",
  "field-sizing",
  "forced-color-adjust",
  "grid-template-rows: subgrid",
  "resize",
  "text-wrap",
];

export default [
  { plugins: { css, oldest: { rules: { scripts, styles } } } },
  {
    files: ["**/*.js"],
    rules: { ...js.configs.recommended.rules, eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["docs/**/*.js", "**/service-worker.js"],
    // The last edition whose whole syntax Safari 16.4 reads.
    languageOptions: { ecmaVersion: 2023 },
    rules: { "oldest/scripts": "error" },
  },
  { files: ["**/*.js"], ignores: ["**/worker.js", "scripts/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/worker.js"], languageOptions: { globals: globals.worker } },
  { files: ["scripts/**/*.js"], languageOptions: { globals: globals.node } },
  { files: ["**/*.css"], language: "css/css", rules: { "oldest/styles": ["error", [...REWRITTEN, ...NICETIES]] } },
];
