// Finds the fewest known mistakes that together give some outputs.
import { type Mistake, OFF_THE_RAILS, type Program, piecesOf, withMistake } from "../engine/program.js";
import { type Case, NEVER } from "../engine/rules.js";
import { type Fit, type Interpretation, MOST_ASTRAY } from "../problems/common/interpretation.js";
import type { Problem } from "../problems/problem.js";
import { clearedBy } from "./cleared.js";
import type { Attempt } from "./paper.js";

export interface Evidence extends Attempt {
  says: Interpretation;
  /** It is large, and comes after a wrong one. If a program prints it to the letter, it need not be interpreted. */
  isSpare: boolean;
}

/** A wrong program: some mistakes in the catalogue's order, each made in one of its ways. */
export interface Suspect {
  mistakes: { mistake: Mistake; way: number }[];
  program: Program;
}

const printed = new WeakMap<Program, Map<readonly Case[], string[]>>();
/** Fewer cases than this are played again sooner than they are looked up. */
const WORTH_KEEPING = 50;

/** A program's pieces. Once they have been taken to the end they are kept, as a program that fits is asked again. */
export function piecesKept(program: Program, cases: readonly Case[]): Iterable<string> {
  function* keeping(): Generator<string> {
    const pieces: string[] = [];
    for (const piece of piecesOf(program, cases)) {
      pieces.push(piece);
      yield piece;
    }
    printed.set(program, (printed.get(program) ?? new Map()).set(cases, pieces));
  }
  return cases.length < WORTH_KEEPING ? piecesOf(program, cases) : (printed.get(program)?.get(cases) ?? keeping());
}

interface Tried extends Suspect, Fit {
  /** The output in which its misfit lies. */
  file: number;
}

const MOST_MISTAKES = 3;
/** Beyond single mistakes, the search looks at this many numbers and this many times the inputs'. So it stays linear. */
const BUDGET = { numbers: 20_000_000, passes: 20 };

/** A guess that foretells so many lines ends the search. */
const BEYOND_DOUBT = 1000;

const numbersIn = (cases: readonly Case[], count = cases.length): number =>
  cases.slice(0, count).reduce((sum, { card, calls }) => sum + card.length + calls.length, 0);

/** A program that is out of step can make any number of answers from one long case, so only the first are taken. */
function firstPieces(program: Program, cases: readonly Case[]): string[] {
  const pieces: string[] = [];
  for (const piece of piecesOf(program, cases)) if (pieces.push(piece) > 4 * cases.length) break;
  return pieces;
}

const apply = (program: Program, { mistake, way }: Suspect["mistakes"][number]): Program => ({
  ...program,
  ...mistake.ways(program)[way],
});

/** `suspect` with one more mistake, in each of its ways. */
function extended({ program: right, mistakes: catalogue }: Problem, suspect: Suspect, added: Mistake): Suspect[] {
  const rank = catalogue.indexOf(added);
  const earlier = suspect.mistakes.filter(({ mistake }) => catalogue.indexOf(mistake) < rank);
  const later = suspect.mistakes.slice(earlier.length);
  return withMistake(later.length === 0 ? suspect.program : earlier.reduce(apply, right), added).map(
    (program, way) => ({
      mistakes: [...earlier, { mistake: added, way }, ...later],
      program: later.reduce(apply, program),
    }),
  );
}

/** Chance gives a few wrong answers some explanation or other, so each further mistake must foretell more. */
const isProven = ({ mistakes, evidence, guessed }: Tried): boolean =>
  (mistakes.length <= 1 && !guessed) || evidence >= 2 * mistakes.length - (guessed ? 0 : 1);

/**
 * The programs with the fewest mistakes whose answers are those of all the outputs, wording aside. Each step adds a
 * mistake that bears on the first case that does not fit yet, and spoils none before it.
 */
export function suspectsFor(problem: Problem, outputs: readonly Evidence[]): (Suspect & Fit)[] {
  let budget = BUDGET.numbers + BUDGET.passes * outputs.reduce((sum, { paper }) => sum + numbersIn(paper.cases), 0);

  // Little can be learnt from an endless output, and its verdict must be quick.
  const most = outputs.some(({ endless }) => endless) ? MOST_MISTAKES - 1 : MOST_MISTAKES;
  const cleared = new Set(
    outputs.flatMap(({ verdict, paper }) => (verdict === "wrong-answer" ? [] : clearedBy(paper))),
  );
  const possible = problem.mistakes.filter((mistake) => !mistake.inWording && !cleared.has(mistake));

  function tried(suspect: Suspect): Tried {
    let [evidence, astray, guessed] = [0, 0, false];
    for (const [file, output] of outputs.entries()) {
      const { paper, text, cut, isSpare } = output;
      const isPlain = isSpare && astray === 0 && evidence >= 2 * most && prints(suspect.program, paper.cases, text);
      const fit = isPlain ? { evidence: 0 } : output.says.fit(piecesKept(suspect.program, paper.cases), cut);
      budget -= numbersIn(paper.cases, fit.misfit === undefined || problem.sharesCalls ? undefined : fit.misfit + 1);
      if (fit.misfit !== undefined) return { ...suspect, ...fit, file };
      evidence += fit.evidence;
      astray += fit.astray ?? 0;
      guessed ||= fit.guessed === true;
      if (astray > MOST_ASTRAY && evidence === 0) return { ...suspect, evidence, guessed: true, file };
    }
    return { ...suspect, evidence, guessed, file: outputs.length };
  }

  function* nextSteps(from: Tried, seen: Set<string>): Generator<Tried> {
    const { misfit = 0, file } = from;
    const { paper, says, cut } = outputs[file];
    // An answer's extra lines show only at the next case, so the one before is looked at too.
    const near = paper.cases.slice(problem.sharesCalls ? 0 : Math.max(misfit - 1, 0), misfit + 1);
    const before = firstPieces(from.program, near);
    const isLastStep = from.mistakes.length + 1 === most;

    function bearsOnMisfit(program: Program): boolean {
      budget -= numbersIn(near);
      const after = firstPieces(program, near);
      return after.length !== before.length || after.some((piece, i) => piece !== before[i]);
    }

    function isHopeful(program: Program, steps: Partial<Program>): boolean {
      // A mistake that carries something from case to case cannot be ruled out on two cases alone.
      const carries = steps.play !== undefined || steps.assemble !== undefined;
      const isAlone = program.play === problem.program.play;
      if (!carries && isAlone && !bearsOnMisfit(program)) return false;
      const next = says.fit(piecesKept(program, paper.cases), cut).misfit ?? NEVER;
      budget -= numbersIn(paper.cases, problem.sharesCalls ? undefined : next + 1);
      if (next > misfit) return true;
      // There are many ways to go through a file wrongly, so one that gains no ground is kept only as the first step.
      if (isLastStep || next < misfit - 1 || (steps.play && from.mistakes.length > 0)) return false;
      return (!carries && isAlone) || bearsOnMisfit(program);
    }

    for (const mistake of possible) {
      if (from.mistakes.some((made) => made.mistake === mistake)) continue;
      const ways = mistake.ways(problem.program);
      for (const [way, suspect] of extended(problem, from, mistake).entries()) {
        const name = suspect.mistakes.map((made) => `${made.mistake.id} ${made.way}`).join();
        if (seen.has(name) || (budget < 0 && from.mistakes.length > 0) || !isHopeful(suspect.program, ways[way]))
          continue;
        seen.add(name);
        const next = tried(suspect);
        if (next.file >= file) yield next;
      }
    }
  }

  /** A mistake may have led the search on by chance, and be needless once the others are there. */
  function fewest(fitting: Tried[]): Tried[] {
    const fewer = fitting.flatMap(({ mistakes, guessed }) =>
      mistakes.length < 2
        ? []
        : mistakes
            .map((_, i) => mistakes.toSpliced(i, 1))
            .map((rest) => tried({ mistakes: rest, program: rest.reduce(apply, problem.program) }))
            .filter((rest) => rest.misfit === undefined && isProven(rest) && (guessed || !rest.guessed)),
    );
    return fewer.length > 0 ? fewest(fewer) : fitting;
  }

  let level = [tried({ mistakes: [], program: problem.program })];
  let guesses: Tried[] = [];
  for (let size = 0; ; size++) {
    const fitting = level.filter((suspect) => suspect.misfit === undefined && isProven(suspect));
    const sure = fitting.filter(({ guessed }) => !guessed);
    if (sure.length > 0) return fewest(sure);
    if (guesses.length === 0) guesses = fewest(fitting);
    if (size === most || guesses.some(({ evidence }) => evidence >= BEYOND_DOUBT))
      return guesses.filter(({ evidence }) => guesses.every((other) => other.evidence < 2 * evidence + 2));
    const seen = new Set<string>();
    // The budget goes first to those that fit furthest.
    level = level
      .filter(({ misfit }) => misfit !== undefined)
      .sort((a, b) => b.file - a.file || Number(b.misfit) - Number(a.misfit))
      .flatMap((suspect) => [...nextSteps(suspect, seen)]);
  }
}

/** Whether a program prints this very text, as far as what it prints can be told. */
export function prints(
  program: Program,
  cases: readonly Case[],
  text: string,
  form = (piece: string) => piece,
): boolean {
  let at = 0;
  for (const piece of piecesKept(program, cases)) {
    if (piece === OFF_THE_RAILS) return true;
    const part = form(piece);
    if (!text.startsWith(part, at)) return false;
    at += part.length;
  }
  return at === text.length;
}

/**
 * Adds the fewest mistakes of wording that make suspects print the very outputs. Where none do, as beneath stray text,
 * it adds those that the outputs show by themselves.
 */
export function withWording(problem: Problem, suspects: readonly Suspect[], outputs: readonly Evidence[]): Suspect[] {
  const wordings = problem.mistakes.filter(({ inWording }) => inWording);
  const isExact = ({ program }: Suspect): boolean =>
    outputs.every(({ paper, text, cut }) => cut || prints(program, paper.cases, text));
  let level = suspects.map((suspect) => ({ suspect, from: 0 }));
  for (let size = 0; size <= MOST_MISTAKES; size++) {
    const exact = level.map(({ suspect }) => suspect).filter(isExact);
    if (exact.length > 0) return exact;
    level = level.flatMap(({ suspect, from }) =>
      wordings
        .slice(from)
        .flatMap((mistake, i) =>
          extended(problem, suspect, mistake).map((next) => ({ suspect: next, from: from + i + 1 })),
        ),
    );
  }
  const shown = wordings.filter(({ sign }) => outputs.some(({ text }) => sign?.test(text)));
  return suspects.map((suspect) => shown.reduce((so, mistake) => extended(problem, so, mistake)[0], suspect));
}

/** Whether a program's output for some cases is known to be wrong. `form` leaves out what does not count. */
export function fails(
  program: Program,
  cases: readonly Case[],
  right: string,
  form = (piece: string) => piece,
): boolean {
  let [at, offTheRails] = [0, false];
  for (const piece of piecesOf(program, cases)) {
    offTheRails ||= piece === OFF_THE_RAILS;
    const part = piece === OFF_THE_RAILS ? "" : form(piece);
    if (!right.startsWith(part, at)) return true;
    at += part.length;
  }
  return at < right.length && !offTheRails;
}
