// Sets a program's table of lines beside the right one, and looks for one slip that makes all the difference.
import { ALL_CELLS, type Shape } from "../../engine/shapes.js";
import type { CellSlip, OwnLines } from "../facts.js";
import { type Cells, contains, setOf } from "./cells.js";

type Table = (readonly number[])[];

const PAIRS = ALL_CELLS.flatMap((a) => ALL_CELLS.slice(a + 1).map((b): [number, number] => [a, b]));

/** `free` are the cells that need no call, so that no answer shows whether a line holds them. */
export function ownLinesFact(shapes: readonly Shape[], missing: Shape[], extra: number[][], free: Cells = 0): OwnLines {
  const right = shapes.map(({ cells }) => cells);
  // A line that holds one of the program's own makes no difference.
  const kept = shapes
    .filter((shape) => !missing.includes(shape))
    .map(({ cells }) => cells)
    .filter((cells) => !extra.some((own) => contains(setOf(cells), setOf(own))));
  return { kind: "own-lines", missing, extra, shapes, slip: cellSlip(right, [...kept, ...extra], free) };
}

function cellSlip(right: Table, own: Table, free: Cells): CellSlip | undefined {
  const keyOf = (table: Table): string => `${table.map((cells) => setOf(cells) & ~free).sort()}`;
  const ownKey = keyOf(own);

  const neverMarked = ALL_CELLS.find((cell) => keyOf(right.filter((cells) => !cells.includes(cell))) === ownKey);
  if (neverMarked !== undefined) return { neverMarked };
  if (own.length !== right.length) return undefined;

  const swapped = PAIRS.find(([a, b]) => {
    const moved = (cell: number): number => (cell === a || cell === b ? a + b - cell : cell);
    return keyOf(right.map((cells) => cells.map(moved))) === ownKey;
  });
  return swapped && { swapped };
}
