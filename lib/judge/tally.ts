import type { Cause, Diagnosis } from "../diagnosis/diagnosis.js";
import { groupBy } from "../input/group-by.js";

/** The causes that are certain, the commonest first. */
export function tallyCauses(diagnoses: readonly Diagnosis[]): (Cause & { count: number })[] {
  const proven = diagnoses.flatMap(({ causes, certain }) => (certain ? causes : []));
  const groups = [...groupBy(proven, ({ id }) => id).values()];
  return groups.map((own) => ({ ...own[0], count: own.length })).sort((a, b) => b.count - a.count);
}
