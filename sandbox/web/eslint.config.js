import js from "@eslint/js";

// TypeScript knows which globals exist, and checks that.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
