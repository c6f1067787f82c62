// A class with no course system's names: a folder or a zip for each student, or one flat folder.
import { groupBy } from "../input/group-by.js";
import { isZipName } from "../sets/names.js";
import { type Claim, type Homework, isInFolder, type Listed } from "./layout.js";

/** A folder of such a name is a part of somebody's work, and no sign of a student. */
const PART_OF_WORK =
  /^((in|out)(put)?s?|answers?|results?|expected|solutions?|src|docs?|bin|build|tests?|cases|data)$/i;

/** `start` is the depth at which to begin looking for the folder that holds the students. */
export function plainClaims(files: readonly Listed[], homework: Homework, start = 0): Claim[] {
  const { depth, inside } = classFolder(files, homework, start);
  const claims = inside.flatMap((file) => claimAt(file, depth, homework) ?? []);
  const groups = [...groupBy(claims, ({ name }) => name).values()];
  const students = groups.filter((own) => !isTeachers(own, homework));
  return (students.length > 0 ? students : groups).flat();
}

function claimAt(file: Listed, depth: number, homework: Homework): Claim | undefined {
  const part = file.parts[depth];
  const inFolder = isInFolder(file, depth);
  const name = inFolder ? part.replace(/\.zip$/i, "") : homework.ownerOfLoose(part);
  if (name === undefined) return undefined;
  return { ...file, layout: inFolder ? "folders" : "flat", name, id: null, depth, ownName: inFolder ? "" : part };
}

/** The set may lie beside the students, loose or in a folder such as "cases". */
function isTeachers(own: Claim[], { tests }: Homework): boolean {
  const [{ name }] = own;
  if (name === "") return true;
  return PART_OF_WORK.test(name) && own.some(({ entry }) => tests.isInput(entry.name));
}

interface Level {
  depth: number;
  inside: readonly Listed[];
  /** How many students would have handed in work, and how many would have a folder, if this were the class's folder. */
  withWork: number;
  withFolder: number;
}

/** A download may have folders around it all. Of those, the class's is the one with the most students directly in it. */
function classFolder(files: readonly Listed[], homework: Homework, start: number): Level {
  const work = new Set(files.filter(({ entry }) => isZipName(entry.name) || homework.isWork(entry.name)));
  const mayBeStudent = (name: string): boolean => !PART_OF_WORK.test(name) && !homework.tests.hasFolder(name);
  const studentsAmong = (names: Iterable<string>): number => [...new Set(names)].filter(mayBeStudent).length;
  const levels: Level[] = [];

  for (let [depth, inside] = [start, files]; ; depth++) {
    const nested = inside.filter(({ parts }) => parts.length > depth + 1);
    const folders = groupBy(nested, ({ parts }) => parts[depth]);
    const found = inside.filter((file) => work.has(file)).flatMap((file) => claimAt(file, depth, homework) ?? []);
    // Main.java and Card.java are one program, not two students.
    const isOneProgram = found.some(({ name }) => /^main$/i.test(name));
    const owners = found.flatMap(({ layout, name }) => (layout === "flat" && isOneProgram ? [] : name || []));
    levels.push({ depth, inside, withWork: studentsAmong(owners), withFolder: studentsAmong(folders.keys()) });

    const holders = [...folders].filter(([, own]) => own.some((file) => work.has(file)));
    const wrappers = holders.length === 1 ? holders : holders.filter(([name]) => mayBeStudent(name));
    if (wrappers.length !== 1) break;
    inside = wrappers[0][1];
  }
  const [best] = levels.toSorted((a, b) => b.withWork - a.withWork || b.withFolder - a.withFolder);
  // One student alone is the outermost folder.
  return Math.max(best.withWork, best.withFolder) > 1 ? best : levels[0];
}
