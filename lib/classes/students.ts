// Finds who handed in what: by Moodle's names, by Canvas's, and for the rest by folders or the files' own names.
import { groupBy } from "../input/group-by.js";
import { isZipName } from "../sets/names.js";
import { byName, type Entry } from "../sets/set.js";
import { canvasClaims } from "./canvas.js";
import { textFileNames } from "./file-names.js";
import type { Claim, Homework, LayoutName, Listed, Student } from "./layout.js";
import { moodleClaims } from "./moodle.js";
import { plainClaims } from "./plain.js";

export interface HandedFile {
  entry: Entry;
  /** Its path as the student named it. */
  path: string;
  /** The same, without the number that Canvas adds to a second upload. */
  firstPath: string;
}

export interface HandIn {
  student: Student;
  files: HandedFile[];
}

export function findStudents(entries: readonly Entry[], homework: Homework): { layout: LayoutName; handIns: HandIn[] } {
  const files = entries.map((entry) => ({ entry, parts: entry.name.split("/") }));
  const claims = claimAll(files, homework);
  const groups = groupBy(claims, ({ layout, id, name }) => (id ? `${layout}/${id}` : name));
  const found = byName([...groups.values()].map((own) => ({ name: own[0].name || "(no name)", id: own[0].id, own })));
  const fileNames = textFileNames(found);
  const handIns = found.map(({ name, id, own }, index) => ({
    student: {
      name,
      id,
      late: own.some(({ late }) => late),
      anonymous: own.some(({ anonymous }) => anonymous),
      received: own.map(receivedAs),
      feedbackName: own.find(({ feedbackName }) => feedbackName)?.feedbackName ?? fileNames[index],
      held: null,
    },
    files: own.map(handedFile),
  }));
  const layouts = new Set(claims.map(({ layout }) => layout));
  const layout = (["moodle", "canvas", "folders"] as const).find((one) => layouts.has(one)) ?? "flat";
  return { layout, handIns };
}

function claimAll(files: readonly Listed[], homework: Homework): Claim[] {
  const byMoodle = moodleClaims(files);
  const bySystem = [...byMoodle, ...canvasClaims(unclaimed(files, byMoodle))];
  if (bySystem.length === 0) return plainClaims(files, homework);
  return [...bySystem, ...foldersBeside(bySystem[0], unclaimed(files, bySystem), homework)];
}

function unclaimed(files: readonly Listed[], claims: readonly Claim[]): Listed[] {
  const claimed = new Set(claims.map(({ entry }) => entry));
  return files.filter(({ entry }) => !claimed.has(entry));
}

/** Work that came another way is put beside the course system's. There, only a folder or a zip with work is a student. */
function foldersBeside({ parts, depth }: Claim, files: Listed[], homework: Homework): Claim[] {
  const download = parts.slice(0, depth);
  const isInDownload = (file: Listed): boolean =>
    file.parts.length > depth && download.every((part, index) => file.parts[index] === part);
  const inside = plainClaims(files.filter(isInDownload), homework, depth);
  const outside = files.filter((file) => !isInDownload(file));
  const claims = [...inside, ...plainClaims(outside, homework)].filter(({ layout }) => layout === "folders");
  const isWork = ({ entry }: Claim): boolean => isZipName(entry.name) || homework.isWork(entry.name);
  return [...groupBy(claims, ({ name }) => name).values()].filter((own) => own.some(isWork)).flat();
}

/** From the student's folder down, or a loose file's whole name. */
function receivedAs({ parts, depth, ownName }: Claim): string {
  const isFolder = ownName === "" && !isZipName(parts[depth]);
  return parts.slice(isFolder ? depth + 1 : depth).join("/");
}

function handedFile({ entry, parts, depth, ownName, firstName = ownName }: Claim): HandedFile {
  const under = (top: string): string => [top, ...parts.slice(depth + 1)].filter(Boolean).join("/") || parts[depth];
  return { entry, path: under(ownName), firstPath: under(firstName) };
}
