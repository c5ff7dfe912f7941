import type { Diagnostic } from '../../worker/protocol/diagnostic';
import { useLateQuery } from './query';

/** The root's diagnostics: at once those of reading, and later those of evaluation and hcl2json too. */
export function useProblems(): Diagnostic[] | undefined {
  const early = useLateQuery('earlyDiagnostics', []);
  const all = useLateQuery('diagnostics', []);
  return all.isPending ? early.data : all.data;
}
