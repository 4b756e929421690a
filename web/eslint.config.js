import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, lifescopePage: "readonly", lifescopeCover: "readonly", lifescopeFiles: "readonly", lifescopeLifecycle: "readonly", lifescopeStorage: "readonly", lifescopeWithGesture: "readonly", wasmoon: "readonly" } } },
  { files: ["tests/**", "bench/**", "build/**"], languageOptions: { globals: globals.node } },
];
