import type { Diagnostic } from '../../worker/protocol/diagnostic';
import { useQuery } from './query';

const NONE: Diagnostic[] = [];

/** The root's diagnostics: at once those of reading, and those of evaluation and hcl2json once it `isChecked`. */
export function useProblems(): { problems: Diagnostic[]; isChecked: boolean } {
  const early = useQuery('earlyDiagnostics', []);
  const all = useQuery('diagnostics', []);
  const checked = all.isPending ? undefined : all.data;
  return { problems: checked ?? early.data ?? NONE, isChecked: checked !== undefined };
}
