// The routes that touch no storage.

import { check } from "../judge/check.js";
import { explain } from "../judge/explain.js";
import { hardTest } from "../judge/generate.js";
import { validate } from "../judge/validate.js";
import { formatNamed } from "../problems/formats.js";
import { solve } from "../solve/solve.js";
import { HttpError } from "./errors.js";
import { MAX_RESPONSE_BYTES } from "./limits.js";
import { type Handler, json, text } from "./message.js";
import { filesOf, numberOf } from "./request.js";

export const postSolve: Handler = async (request) => {
  const { files, format } = await filesOf(request, "input");
  const solution = solve(files[0], { format, maxOutputBytes: MAX_RESPONSE_BYTES });
  const headers = { "Bingo-Format": solution.format, "Bingo-Warnings": String(solution.warningCount), Vary: "Accept" };
  return prefersJson(request.headers.accept) ? json(solution, 200, headers) : text(solution.output, headers);
};

function prefersJson(accept = ""): boolean {
  const weight = (type: string): number => {
    const entry = accept.split(",").find((item) => item.trim().toLowerCase().startsWith(type));
    return entry === undefined ? 0 : Number(/;\s*q=([\d.]+)/.exec(entry)?.[1] ?? 1);
  };
  return weight("application/json") > 0 && weight("application/json") >= weight("text/plain");
}

export const postValidate: Handler = async (request) => {
  const { files, format } = await filesOf(request, "input");
  return json(validate(files[0], { format }));
};

export const postExplain: Handler = async (request) => {
  const { files, format } = await filesOf(request, "input");
  return json(explain(files[0], { format, case: numberOf(request, "case"), count: numberOf(request, "count") }));
};

export const postCheck: Handler = async (request) => {
  const { files, format } = await filesOf(request, "input", "output");
  return json(check(files[0], files[1], { format }));
};

export const getTests: Handler = (request, format) => {
  let name: string;
  try {
    name = formatNamed(format).name;
  } catch (error) {
    throw new HttpError(404, "not-found", (error as Error).message);
  }
  const headers = { "Bingo-Format": name, "Content-Disposition": `attachment; filename="${name}-hard.in"` };
  return text(hardTest(name, { seed: numberOf(request, "seed") }), headers);
};
