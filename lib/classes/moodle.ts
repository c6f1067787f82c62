// Moodle's download: FULL NAME_ID_assignsubmission_PLUGIN, as a folder or before each file's name.
import { safeFileName } from "./file-names.js";
import type { Claim, Listed } from "./layout.js";

const PREFIX = /^(?<name>.*?)_(?<id>\d+)_assignsubmission_(?<plugin>[a-z0-9]+)(?<rest>_.*|\.zip|)$/s;

/** One student has a prefix for each plugin, such as file and onlinetext, so only the id tells students apart. */
export function moodleClaims(files: readonly Listed[]): Claim[] {
  return files.flatMap((file): Claim[] => {
    const depth = file.parts.findIndex((part) => PREFIX.test(part));
    const fields = PREFIX.exec(file.parts[depth] ?? "")?.groups;
    if (!fields) return [];
    const { name, id, plugin, rest } = fields;
    // The importer splits at underscores and takes the second part for the id. Before 4.1 it needs the last one.
    const folder = `${safeFileName(name).replaceAll("_", " ")}_${id}_assignsubmission_${plugin}${rest === "" ? "" : "_"}`;
    const ownName = rest.replace(/^_?\.zip$|^_/, "");
    return [{ ...file, layout: "moodle", name, id, feedbackName: `${folder}/feedback.txt`, depth, ownName }];
  });
}
