import type { BuildOptions } from "esbuild";

/** How anything that holds the SDK is bundled. */
export const LAMBDA_BUNDLE: BuildOptions = {
  bundle: true,
  platform: "node",
  // The local stack runs these same bundles, on Node 20 and later.
  target: "node20",
  format: "esm",
  // The SDK's CommonJS build is larger, and dies in a module with "Dynamic require".
  mainFields: ["module", "main"],
  // For the libraries that come only as CommonJS.
  banner: { js: 'import{createRequire as requireFrom}from"node:module";const require=requireFrom(import.meta.url);' },
  minifyWhitespace: true,
  minifySyntax: true,
  outExtension: { ".js": ".mjs" },
};
