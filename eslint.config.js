import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["engines/web/dist", "engines/web/src/native", "**/vendor"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  { languageOptions: { globals: globals.browser } },
  { files: ["**/tests/**", "bench/**", "scripts/**"], languageOptions: { globals: globals.node } },
];
