import type { Mistake, Program } from "../../engine/program.js";
import { completion, NEVER } from "../../engine/rules.js";
import { CENTRE } from "../../engine/shapes.js";
import { CORNERS_COUNTED, FORGOTTEN_SHAPES, flagKept, marksKept, mismark, mistake } from "../common/mistakes.js";

/** The steps that make the output from the winners' lines. */
export interface PlayersProgram extends Program {
  choose(names: string[]): string[];
  count(names: string[], players: number): string;
  list(names: string[]): string;
}

const mislist = mistake<PlayersProgram>;

const reorder = (id: string, advice: string, change: (names: string[]) => string[]): Mistake<PlayersProgram> =>
  mislist(id, advice, ({ choose }) => ({ choose: (names) => change(choose(names)) }));

export const mistakes: (Mistake | Mistake<PlayersProgram>)[] = [
  ...FORGOTTEN_SHAPES,
  mismark("free-centre", "There is no free cell here: the centre must be drawn like any other number.", (time, cell) =>
    cell === CENTRE ? 0 : time,
  ),
  CORNERS_COUNTED,
  mistake("last-ball-ignored", "All m balls count; your loop stops one short.", ({ mark }) => ({
    mark: ({ card, calls }) => mark({ card, calls: calls.slice(0, -1) }),
  })),
  reorder("only-first-winner", "Print every player who has a line, not only the first.", (names) => names.slice(0, 1)),
  reorder("names-sorted", "Print the winners in input order, not sorted.", (names) => names.toSorted()),
  reorder("names-reversed", "Print the winners in input order, not backwards.", (names) => names.toReversed()),
  mistake(
    "listed-once-per-line",
    "A player with several full lines is still one winner; stop checking at the first.",
    ({ win }) => ({
      win: (game, marks, program) => ({
        time: win(game, marks, program).time,
        shapes: program.shapes.filter((shape) => completion(shape, marks) !== NEVER),
      }),
      print: ({ name }, { shapes }) => `${name}\n`.repeat(shapes.length),
    }),
  ),
  {
    id: "state-not-reset",
    advice: 'Something is kept from the player before. Clear the marks and any "won" flag for each player.',
    // The balls are the same for all, so only marks by cell can linger.
    ways: () => [marksKept([() => 0])[1], flagKept(({ name }) => `${name}\n`)],
  },
  mislist("nothing-when-nobody-wins", "When nobody wins, print 0.", ({ count }) => ({
    count: (names, players) => (names.length > 0 ? count(names, players) : ""),
  })),
  mislist("count-not-printed", "Print the number of winners before their names.", () => ({ count: () => "" })),
  mislist("count-of-all-players", "The first line is the number of winners, not of players.", () => ({
    count: (_, players) => `${players}\n`,
  })),
  {
    id: "names-on-one-line",
    advice: "Print each name on a line of its own.",
    inWording: true,
    ways: () =>
      [/\n(?!$)/g, /\n/g].flatMap((ends) =>
        ["", "\n"].map((end) => ({ list: (names: string[]) => names.join("").replace(ends, " ") + end })),
      ),
  },
];
