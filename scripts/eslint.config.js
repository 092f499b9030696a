import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { ignores: ["**/worker.js", "scripts/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/worker.js"], languageOptions: { globals: globals.worker } },
  { files: ["scripts/**"], languageOptions: { globals: globals.node } },
];
