import { defineConfig } from "vitest/config";
import { OFFLINE_AWS } from "./infra/root.js";

// Generous, because no test here measures speed and a busy machine must not fail one.
// Nothing listens at this DOCKER_HOST, so no test meets a real engine unless it names one.
const shared = {
  env: { ...OFFLINE_AWS, DOCKER_HOST: "tcp://127.0.0.1:1" },
  testTimeout: 300_000,
  hookTimeout: 300_000,
};

export default defineConfig({
  test: {
    maxWorkers: 2,
    // lib/bucket and lib/http are tested in the built bundles, where coverage cannot see them.
    coverage: { include: ["lib/**/*.ts"], exclude: ["lib/{bucket,http,fast/kernel}/**", "dist/**"] },
    projects: [
      { test: { ...shared, name: "main", include: ["tests/**/*.test.ts"], exclude: ["tests/real/**"] } },
      { test: { ...shared, name: "real", include: ["tests/real/*.test.ts"], fileParallelism: false } },
    ],
  },
});
