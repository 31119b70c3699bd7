import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["site/", "**/dist/", "bindings/python/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 300],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text.",
        })),
      ],
    },
  },
  {
    files: ["bindings/js/*.js", "bindings/js/{bench,test}/*.js", "internal/playground/e2e/**"],
    languageOptions: { globals: globals.node },
  },
];
