import { defineConfig } from "vitest/config";
import { OFFLINE_AWS } from "./infra/root.js";

// Generous, because no test here measures speed and a busy machine must not fail one.
const shared = { env: OFFLINE_AWS, testTimeout: 120_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { ...shared, name: "main", include: ["tests/**/*.test.ts"], exclude: ["tests/real/**"] } },
      { test: { ...shared, name: "real", include: ["tests/real/*.test.ts"], fileParallelism: false } },
    ],
  },
});
