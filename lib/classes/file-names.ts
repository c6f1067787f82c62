import { groupBy } from "../input/group-by.js";
import { folded, freeNames } from "../sets/names.js";
import type { Student } from "./layout.js";

/** No system may take the name for a path, a device or a hidden file. */
export const safeFileName = (name: string): string =>
  [...name.replace(/[\p{C}<>:"/\\|?*]|^[.~]|^(?=(con|prn|aux|nul|com\d|lpt\d)$)/giu, "_")].slice(0, 60).join("");

/** A text file's name for each student, with the id for namesakes. No two are the same, in any letter case. */
export function textFileNames(students: readonly Pick<Student, "name" | "id">[]): string[] {
  const namesakes = groupBy(students, ({ name }) => folded(name));
  const freeName = freeNames((wanted, copy) => `${wanted} (${copy})`);
  return students.map(({ name, id }) => {
    const needsId = id !== null && namesakes.get(folded(name))?.length !== 1;
    return `${freeName(safeFileName(name) + (needsId ? ` (${id})` : ""))}.txt`;
  });
}
