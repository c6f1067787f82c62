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
  // For the libraries that come only as CommonJS. They require nothing but Node's own modules.
  banner: { js: "const require = process.getBuiltinModule;" },
  minifyWhitespace: true,
  minifySyntax: true,
  outExtension: { ".js": ".mjs" },
};
