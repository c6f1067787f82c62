// Canvas's download: one flat folder of NAME[_LATE]_USER_UPLOAD_ORIGINAL.
import { groupBy } from "../input/group-by.js";
import { isZipName } from "../sets/names.js";
import { safeFileName } from "./file-names.js";
import { type Claim, folderOf, type Listed } from "./layout.js";

const WORK = "_(?:(?<upload>\\d+)_(?<original>.+)|(?<entry>(?:text|link)\\.html))$";
const ANONYMOUS = new RegExp(`^(?<late>LATE_)?anon_(?<id>[A-Za-z0-9]{5})${WORK}`, "su");
const NAMED = new RegExp(`^(?<name>[\\p{L}\\p{M}\\p{N}_-]*?)(?<late>_LATE|_late)?_(?<id>\\d+)${WORK}`, "su");
/** Canvas adds -1, -2 and so on before the endings of a file that is handed in again, and from the eighth time a UUID. */
const AGAIN = /-(\d+|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=(\.[a-z][a-z\d]*)*(\.[^.]*)?$)/i;
/** Only so many parts of one path can count: a course's folder or two, and then the student's. */
const MOST_CLAIMS = 3;

/** A name such as hw_2025_10_final.py only looks like Canvas's, so a folder is judged as a whole. */
export function canvasClaims(files: readonly Listed[]): Claim[] {
  const byId = groupBy(files.flatMap(claimsOn), ({ id }) => `${id}`);
  const believable = [...byId.values()].filter(isOneStudent).flat();
  const filesInFolders = files.filter(({ parts }) => parts.length > 1).length;
  const downloads = [...groupBy(believable, folderOf).values()].filter((claims) => isDownload(claims, filesInFolders));
  // Within a student's zip, a name says nothing more.
  const deepestFirst = downloads.flat().sort((a, b) => b.depth - a.depth);
  const outermost = new Map(deepestFirst.map((claim) => [claim.entry, claim]));
  return files.flatMap(({ entry }) => outermost.get(entry) ?? []);
}

/** A real id has one name, in one folder. */
const isOneStudent = (claims: Claim[]): boolean =>
  new Set(claims.map((claim) => `${folderOf(claim)}/${claim.name}`)).size === 1;

/** With the name of only one student in it, a folder must be the top one or the only one. */
function isDownload(claims: Claim[], filesInFolders: number): boolean {
  if (new Set(claims.map(({ name }) => name)).size > 1) return true;
  // Canvas makes no folders. One with such a name is a zip that was unpacked, or one such as cs_101_2025_fall.
  const isFolder = ({ parts, depth }: Claim): boolean => depth < parts.length - 1 && !isZipName(parts[depth]);
  if (claims.every(isFolder)) return false;
  return claims[0].depth === 0 || claims.length === filesInFolders;
}

function claimsOn(file: Listed): Claim[] {
  const claims: Claim[] = [];
  for (const [depth, part] of file.parts.entries()) {
    const fields = (ANONYMOUS.exec(part) ?? NAMED.exec(part))?.groups;
    if (!fields) continue;
    claims.push(claimFrom(file, depth, fields));
    if (claims.length === MOST_CLAIMS) break;
  }
  return claims;
}

function claimFrom(file: Listed, depth: number, fields: Record<string, string | undefined>): Claim {
  const { name, late, id = "", upload, original, entry = "" } = fields;
  const anonymous = name === undefined;
  // The importer takes the first two parts that are all digits for the user and an upload, and ignores any other file.
  const label = anonymous ? "anon" : safeFileName(name).replace(/^(?=\d*$|anon$)/, "student");
  const ownName = original ?? entry;
  return {
    ...file,
    layout: "canvas",
    name: anonymous ? `anon_${id}` : name || id,
    id,
    late: late !== undefined,
    anonymous,
    feedbackName: upload && `${label}_${id}_${upload}_feedback.txt`,
    depth,
    ownName,
    firstName: ownName.replace(AGAIN, ""),
  };
}
