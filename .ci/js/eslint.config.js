// Patterns are relative to the repository's root, where `npm run lint` runs ESLint.

import js from "@eslint/js";
import globals from "globals";

import { RELEASED } from "./released.js";

export default [
  { ignores: [...RELEASED, ".venv/", "build/", "dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["**/static/**/*.js"], languageOptions: { ecmaVersion: 2022, globals: globals.browser } },
  { files: [".ci/js/*.js"], languageOptions: { globals: globals.node } },
];
