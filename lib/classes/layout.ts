// What the layouts of a download have in common. Each says whose a file is, and students.ts gathers the answers.
import { isZipName } from "../sets/names.js";
import type { Entry } from "../sets/set.js";
import type { TestNames } from "./test-names.js";

export type LayoutName = "moodle" | "canvas" | "folders" | "flat";

/** A file of the download. A zip counts as a folder. */
export interface Listed {
  entry: Entry;
  parts: string[];
}

/** What the students were asked to hand in. */
export interface Homework {
  tests: TestNames;
  /** Ends the sentence "the files should be …". */
  wanted: string;
  /** Whether a file may be what was asked for: an output, or a program. */
  isWork(path: string): boolean;
  /** Whose such a file is, if it lies in no student's folder. "" if its name does not say. */
  ownerOfLoose(fileName: string): string | undefined;
}

export interface Student {
  /** As the download has it. Namesakes differ by `id`. */
  name: string;
  /** The course system's. */
  id: string | null;
  /** Only Canvas says so. */
  late: boolean;
  /** The id is Canvas's code for anonymous marking. */
  anonymous: boolean;
  /** The names of their files. */
  received: string[];
  /** The path of their feedback in a zip for the course system. */
  feedbackName: string;
  /** Why the teacher must look before a grade is given, in a few words. Null if nothing stands in the way. */
  held: string | null;
}

/** What a file's path says of its student. */
export interface Claim extends Listed, Pick<Student, "name" | "id"> {
  layout: LayoutName;
  late?: boolean;
  anonymous?: boolean;
  feedbackName?: string;
  /** The index of the part that names the owner. */
  depth: number;
  /** The student's own name for that part, without the course system's prefix. "" for a folder of the system's. */
  ownName: string;
  /** What they called it before the course system numbered a second upload. */
  firstName?: string;
}

/** Whether the part at this depth is a folder or a zip, and not the file itself. */
export const isInFolder = ({ parts }: Listed, depth: number): boolean =>
  parts.length > depth + 1 || isZipName(parts[depth]);

export const folderOf = ({ parts, depth }: Claim): string => parts.slice(0, depth).join("/");
