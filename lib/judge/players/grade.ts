import type { Case } from "../cases.js";
import { filledLines, squeeze } from "../compare.js";
import type { Grade, WrongCase } from "../judged.js";

/** A player is right if listed just when winning. With all of them right, the fault is in the order or the count. */
export function grade(answers: readonly string[], output: string, cases: readonly Case[]): Grade {
  const { casesRight, firstWrong } = gradeList(answers, output, cases);
  // Saying nothing is not a right answer for the losers.
  return { casesRight: output.trim() === "" ? 0 : casesRight, firstWrong };
}

function gradeList(answers: readonly string[], output: string, cases: readonly Case[]): Grade {
  const names = cases.map(({ name = "" }) => squeeze(name));
  const known = new Set(names);
  const winners = names.flatMap((_, player) => (answers[player] === "" ? [] : [player]));
  const lines = filledLines(output);
  const counted = /^\s*\d+(\s|$)/.test(lines[0] ?? "");
  const listed = lines
    .map((line, i) => (counted && i === 0 ? line.replace(/\d+/, "") : line))
    .flatMap((line) => (known.has(squeeze(line)) ? [squeeze(line)] : (line.match(/\S+/g) ?? [])));

  const surplus = new Map<string, number>();
  for (const name of listed) surplus.set(name, (surplus.get(name) ?? 0) + 1);
  for (const player of winners) surplus.set(names[player], (surplus.get(names[player]) ?? 0) - 1);
  const wrong = names.flatMap((name, player) => (surplus.get(name) ? [player] : []));
  if (wrong.length > 0) {
    const [index] = wrong;
    const times = listed.filter((name) => name === names[index]).length;
    const found = `${cases[index].name}\n`.repeat(Math.min(times, 100));
    return { casesRight: cases.length - wrong.length, firstWrong: { index, expected: answers[index], found } };
  }

  const misplaced = winners.filter((player, rank) => listed[rank] !== names[player]);
  const [index = winners[0] ?? 0] = misplaced;
  let firstWrong: WrongCase;
  if (misplaced.length > 0) {
    const instead = listed[winners.indexOf(index)];
    const together = [index, names.indexOf(instead, index + 1)].filter((player) => player >= 0);
    firstWrong = { index, expected: answers[index], found: `${instead}\n`, together };
  } else if (listed.length > winners.length) {
    firstWrong = { index: cases.length - 1, expected: "", found: `${listed[winners.length]}\n` };
  } else {
    firstWrong = { index, expected: `${winners.length}\n`, found: counted ? `${lines[0]}\n` : "" };
  }
  return { casesRight: cases.length - Math.max(misplaced.length, 1), firstWrong };
}
