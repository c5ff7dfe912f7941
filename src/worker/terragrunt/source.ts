// Where a unit's `terraform.source` leads.
import { join } from 'pathe';
import { tidyFolder } from '../config/sources';
import { holdsSecret } from '../eval/values/marks';
import { patternsOf } from '../eval/values/patterns';
import type { Configuration } from './configuration';
import { mergedSections } from './merge';
import { projectPath } from './paths';
import type { FileSpan } from './unit-evaluation';
import { textOf, whatDecides } from './values';

export type UnitSource =
  | { kind: 'own' }
  /** `copied` is what comes before `//`: all that Terragrunt takes along. */
  | { kind: 'local'; folder: string; copied: string; at: FileSpan }
  /** `candidates` are the folders that it may turn out to be, and `missing` is one that is not there. */
  | { kind: 'opaque'; why: string; address?: string; candidates?: string[]; missing?: string; isOutside?: boolean };

/** A forced getter, a URL, an scp address, or the host of a known service. */
const REMOTE = /^\w+::|^\w+:\/\/|^[\w.-]+@[\w.-]+:|^(\w[\w-]*\.)+(com|org|io|net)\//;

const withoutGetter = (source: string): string => source.replace(/^file(::|:\/\/)/, '');

function foldersOf(
  { evaluation: { project }, folder }: Configuration,
  source: string,
): Record<'copied' | 'module', string | undefined> {
  const [before = '', ...after] = withoutGetter(source).replace(/\?.*/, '').split('//');
  return {
    copied: projectPath(project, folder, before),
    module: projectPath(project, folder, join(before || '.', ...after)),
  };
}

export function sourceOf(unit: Configuration): UnitSource {
  const { evaluation, folder } = unit;
  const { project } = evaluation;
  const setting = mergedSections(unit, 'terraform').get('')?.get('source');
  if (!setting || setting.value.kind === 'null') {
    const isHidden = !unit.isWhole && !project.hasModule(folder);
    return isHidden
      ? { kind: 'opaque', why: 'Its source may stand in a file that Kerf cannot read.' }
      : { kind: 'own' };
  }
  const { value, at } = setting;
  const opaque = (summary: string, why: string): UnitSource & { kind: 'opaque' } => {
    evaluation.complain(at, 'warning', summary, why);
    return { kind: 'opaque', why };
  };
  const text = textOf(value);
  const start = withoutGetter(text ?? (value.kind === 'unknown' ? value.hints.prefix : undefined) ?? '');
  if (REMOTE.test(start)) {
    const why = 'Terragrunt downloads this source, and Kerf reads neither the network nor .terragrunt-cache.';
    return { kind: 'opaque', why, address: holdsSecret(value) ? undefined : text };
  }
  if (text === undefined) {
    const local = patternsOf(value).filter((each) => !REMOTE.test(withoutGetter(each)));
    const candidates = local
      .flatMap((each) => foldersOf(unit, each).module ?? [])
      .filter((each) => project.hasModule(each));
    return { ...opaque('Source is not known', `The source depends on ${whatDecides(value)}.`), candidates };
  }
  const { copied, module } = foldersOf(unit, text);
  if (module === undefined)
    return {
      ...opaque(
        'Module outside the opened folder',
        'The source lies outside the opened folder. To see inside it, open a folder that holds both.',
      ),
      isOutside: true,
    };
  if (module === folder) return { kind: 'own' };
  if (!evaluation.exists(module))
    return { ...opaque('Module not found', `The opened folder has no ${module}.`), missing: module };
  return { kind: 'local', folder: tidyFolder(module), copied: copied ?? '.', at };
}
