export type CompareApi = object;

/** The comparison as the JSON export has it. Each list is sorted. */
export interface Comparison {
  added: string[];
  removed: string[];
  changed: string[];
  moved: { from: string; to: string }[];
}
