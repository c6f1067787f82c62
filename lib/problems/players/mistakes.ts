import type { AnswerLine } from "../../engine/answers.js";
import type { Mistake } from "../../engine/program.js";
import { completion, NEVER } from "../../engine/rules.js";
import { CENTRE } from "../../engine/shapes.js";
import {
  CORNERS_COUNTED,
  FORGOTTEN_SHAPES,
  flagKept,
  marksKept,
  mismark,
  mistake,
  misword,
} from "../common/mistakes.js";
import type { PlayersProgram } from "./output.js";

const mislist: typeof mistake<PlayersProgram> = (id, advice, change, more) =>
  mistake(id, advice, change, { inListing: true, ...more });

const reorder = (id: string, advice: string, change: (names: AnswerLine[]) => AnswerLine[]): Mistake<PlayersProgram> =>
  mislist(id, advice, ({ choose }) => ({ choose: (names) => change(choose(names)) }));

const byName = (a: AnswerLine, b: AnswerLine): number => (`${a.value}` < `${b.value}` ? -1 : 1);

export const mistakes: (Mistake | Mistake<PlayersProgram>)[] = [
  ...FORGOTTEN_SHAPES,
  mismark("free-centre", "There is no free cell here: the centre must be drawn like any other number.", (time, cell) =>
    cell === CENTRE ? 0 : time,
  ),
  CORNERS_COUNTED,
  mistake("last-ball-ignored", "The last ball counts too; check whether your loop stops one short.", ({ mark }) => ({
    mark: ({ card, calls }) => mark({ card, calls: calls.slice(0, -1) }),
  })),
  mistake("only-first-winner", "Print every player who has a line, not only the first.", () => flagKept(() => [])),
  reorder("names-sorted", "Print the winners in input order, not sorted.", (names) => names.toSorted(byName)),
  reorder("names-reversed", "Print the winners in input order, not backwards.", (names) => names.toReversed()),
  mistake(
    "listed-once-per-line",
    "A player with several full lines is still one winner; stop checking at the first.",
    ({ win }) => ({
      win: (game, marks, program) => ({
        time: win(game, marks, program).time,
        shapes: program.shapes.filter((shape) => completion(shape, marks) !== NEVER),
      }),
      answer: ({ name }, { shapes }) => shapes.map(() => ({ kind: "name", value: name })),
    }),
  ),
  {
    id: "state-not-reset",
    advice: 'Something is kept from the player before. Clear the marks and any "won" flag for each player.',
    // The balls are the same for all, so only marks by cell can linger.
    ways: () => [marksKept([() => 0])[1], flagKept(({ name }) => [{ kind: "name", value: name }])],
  },
  mislist(
    "nothing-when-nobody-wins",
    "When nobody wins, print 0.",
    ({ count }) => ({
      count: (winners, players) => (winners > 0 ? count(winners, players) : undefined),
    }),
    { selfEvident: true },
  ),
  mislist("count-not-printed", "Print the number of winners before their names.", () => ({ count: () => undefined }), {
    selfEvident: true,
    // With no name to show it, only the 0 is known to be missing.
    sign: /\S/,
  }),
  mislist("count-of-all-players", "The first line is the number of winners, not of players.", () => ({
    count: (_, players) => players,
  })),
  {
    ...misword(
      "names-on-one-line",
      "Print each name on a line of its own.",
      ...[/(?<=\D)\n(?!$)/g, /(?<=\D)\n/g].flatMap((nameEnds) =>
        ["", "\n"].map((end) => (text: string) => text.replace(nameEnds, " ") + end),
      ),
    ),
    // With one winner or none, such a program only adds a space or a blank line, as many others do.
    sign: /\S \S/,
  },
];
