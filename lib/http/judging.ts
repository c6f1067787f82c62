// The routes that touch no storage.

import { plural, quote } from "../input/text.js";
import { check } from "../judge/check.js";
import { explain } from "../judge/explain.js";
import { hardTests } from "../judge/generate.js";
import { validate } from "../judge/validate.js";
import { findFormat } from "../problems/formats.js";
import { solve } from "../solve/solve.js";
import { HttpError } from "./errors.js";
import { MAX_RESPONSE_BYTES } from "./limits.js";
import { type Handler, json, ok } from "./message.js";
import { filesOf, isOn, numberOf, prefers } from "./request.js";

export const postSolve: Handler = async (request) => {
  const { files, format } = await filesOf(request, "input");
  const solution = solve(files[0], { format, maxOutputBytes: MAX_RESPONSE_BYTES });
  const headers = { "Bingo-Format": solution.format, "Bingo-Warnings": String(solution.warningCount), Vary: "Accept" };
  if (prefers(request, "application/json", "text/plain")) return json(solution, 200, headers);
  return ok(solution.output, headers);
};

export const postValidate: Handler = async (request) => {
  const { files, format } = await filesOf(request, "input");
  return json(validate(files[0], { format }));
};

export const postExplain: Handler = async (request) => {
  const { files, format } = await filesOf(request, "input");
  return json(explain(files[0], { format, case: numberOf(request, "case"), count: numberOf(request, "count") }));
};

/** The diagnosis has a budget of its own, so only a slow or a small function meets this. */
const CHECK_MILLISECONDS = 3500;

export const postCheck: Handler = async (request, _, { endsAt }) => {
  const deadline = Math.min(Date.now() + CHECK_MILLISECONDS, endsAt);
  const { files, format } = await filesOf(request, "input", "output");
  // No request could hold a right output of more, and it would take hundreds of megabytes to say why one is wrong.
  solve(files[0], { format, maxOutputBytes: MAX_RESPONSE_BYTES });
  return json(check(files[0], files[1], { format, withRulings: isOn(request, "rulings"), deadline }));
};

export const getTests: Handler = async (request, format) => {
  const name = findFormat(format)?.name;
  if (!name) throw new HttpError(404, "not-found", `there is no format ${quote(format)}; see /formats`);
  const seed = numberOf(request, "seed");
  const saveAs = (file: string) => ({
    "Bingo-Format": name,
    "Content-Disposition": `attachment; filename="${name}-${file}"`,
  });
  const wanted = request.query.get("file");
  if (wanted === "suite" || wanted === "inputs") {
    const answers = wanted === "suite";
    const body = await (await import("./marking.js")).suiteZip(name, { seed, answers });
    return ok(body, { "Content-Type": "application/zip", ...saveAs(answers ? "tests.zip" : "inputs.zip") });
  }
  const [files, number] = [hardTests(name, { seed }), numberOf(request, "file") ?? 1];
  const file = files[number - 1];
  if (!file) throw new HttpError(404, "not-found", `${name} has ${plural(files.length, "hard test file")}`);
  return ok(file, { ...saveAs(number === 1 ? "hard.in" : `hard-${number}.in`), "Bingo-Files": `${files.length}` });
};
