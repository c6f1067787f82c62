// Makes dist/ (what is deployed and published) and build/ (the scripts that run only in a checkout).
import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, parse, resolve } from "node:path";
import { type BuildOptions, type BuildResult, build, type Plugin } from "esbuild";
import { ARCHITECTURE, inProject } from "../root.js";
import { buildKernel } from "./kernel.js";
import { buildSchemas } from "./schemas.js";

const FUNCTIONS = ["upload", "api", "batch"];
const remove = (folder: string): void => rmSync(folder, { recursive: true, force: true });

process.chdir(inProject(""));
for (const folder of ["dist/lib", "dist/cli", ...FUNCTIONS.map((name) => `build/${name}`)]) remove(folder);
await buildKernel();
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "lib/tsconfig.json"], { stdio: "inherit" });
await buildSchemas();

const bundledPackages = new Set<string>();

async function bundle(options: BuildOptions): Promise<BuildResult> {
  const result = await build({ ...options, metafile: true });
  for (const input of Object.keys(result.metafile.inputs)) {
    const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0];
    if (folder) bundledPackages.add(folder);
  }
  return result;
}

/** One file with its style and script inside, so the page is one route and one request. */
async function page(): Promise<string> {
  const inline = async (entry: string): Promise<string> => {
    const options = { entryPoints: [entry], bundle: true, minify: true, target: "es2022", write: false };
    const { outputFiles = [] } = await bundle(options);
    return outputFiles[0].text;
  };
  const [style, script] = await Promise.all([inline("web/style.css"), inline("web/main.ts")]);
  return readFileSync("web/index.html", "utf8")
    .replace('<link rel="stylesheet" href="style.css">', () => `<style>${style}</style>`)
    .replace('<script src="main.ts"></script>', () => `<script>${script}</script>`);
}

function notices(): string {
  const notice = (folder: string): string => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`;
  };
  const rule = `\n${"-".repeat(80)}\n`;
  return [...bundledPackages].sort().map(notice).join(rule);
}

const COMMANDS_APART: Plugin = {
  name: "commands-apart",
  setup: (build) =>
    build.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" && dirname(resolve(resolveDir, path)) === resolve("cli/commands")
        ? { path: `./${parse(path).name}.cjs`, external: true }
        : undefined,
    ),
};

// The local stack runs the functions' own bundles, so those too are for Node 20 and later.
const NODE: BuildOptions = { bundle: true, platform: "node", target: "node20", format: "esm" };
// The SDK's CommonJS build is larger, and dies in a module with "Dynamic require".
const mainFields = ["module", "main"];
// For the libraries that come only as CommonJS. They require nothing but Node's own modules.
const banner = { js: "const require = process.getBuiltinModule;" };
const commands = readdirSync("cli/commands").filter((file) => file !== "solve.ts");

await Promise.all([
  // Splitting gives the API's SDK a chunk of its own. The others need all of theirs, and one file loads soonest.
  ...FUNCTIONS.map((name) =>
    bundle({
      ...NODE,
      mainFields,
      banner,
      minifyWhitespace: true,
      minifySyntax: true,
      outExtension: { ".js": ".mjs" },
      entryPoints: { index: `functions/${name}.ts` },
      outdir: `build/${name}`,
      splitting: name === "api",
      sourcemap: "external",
      sourcesContent: false,
    }),
  ),
  bundle({ ...NODE, banner, entryPoints: ["lib/index.ts"], outfile: "dist/lib/index.js" }),
  // Node starts CommonJS sooner than a module. The first file holds solve, and loads another for any other command.
  bundle({
    ...NODE,
    format: "cjs",
    mainFields,
    minify: true,
    entryPoints: [{ in: "cli/main.ts", out: "bingo-judge" }, ...commands.map((file) => `cli/commands/${file}`)],
    entryNames: "[name]",
    outdir: "dist/cli",
    outExtension: { ".js": ".cjs" },
    supported: { "dynamic-import": false },
    // tinyglobby makes a require function from it, which a path does as well.
    define: { "import.meta.url": "__filename" },
    plugins: [COMMANDS_APART],
  }),
  build({
    ...NODE,
    packages: "external",
    entryPoints: [
      ...["start", "demo", "invoke", "sam", "worker"].map((name) => `infra/local/${name}.ts`),
      ...["infra/deploy.ts", "bench/probe.ts", "bench/function-host.ts"],
      { in: "bench/main.ts", out: "bench" },
    ],
    entryNames: "[name]",
    outdir: "build",
  }),
]);

writeFileSync("build/api/page.html", await page());
// A running npm start serves the last build up to here, and never a part of one.
for (const name of FUNCTIONS) {
  remove(`dist/${name}`);
  renameSync(`build/${name}`, `dist/${name}`);
}
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices());
writeFileSync("build/sam-parameters.yaml", `Architecture: ${ARCHITECTURE}\n`);
chmodSync("dist/cli/bingo-judge.cjs", 0o755);
