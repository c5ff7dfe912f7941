import type { Estate } from '../../config/estate';
import { parseValuesFile } from '../../config/parse-file';
import { automaticVarFiles } from '../../facts/scope/var-files';
import type { Graph } from '../../graph/model';
import type { Diagnostic } from '../../protocol/diagnostic';
import type { Finding } from '../../protocol/split';
import type { ParsedFile } from '../../syntax/parse';
import { SourceFile } from '../../syntax/source-file';
import { blocker } from './finding';

/** A var file, or the blocker that it is if it has to be divided. */
export function parseVarFile(path: string, file: SourceFile | Diagnostic): ParsedFile | Finding {
  const parsed = file instanceof SourceFile ? parseValuesFile(file) : undefined;
  const fault = file instanceof SourceFile ? parsed?.diagnostics[0] : file;
  if (parsed && !fault) return parsed;
  const detail = `${path}: ${fault?.summary}. Kerf cannot divide its values between the roots.`;
  return blocker('unreadable-file', 'A var file cannot be read', detail, { place: fault?.place });
}

const known = new WeakMap<Graph, Finding[]>();

export function varFileBlockers(estate: Estate, graph: Graph): Finding[] {
  const blockers =
    known.get(graph) ??
    automaticVarFiles(estate, graph.root.scope.module.folder)
      .map((path) => parseVarFile(path, estate.readTextSync(path)))
      .filter((each) => 'code' in each);
  known.set(graph, blockers);
  return blockers;
}
