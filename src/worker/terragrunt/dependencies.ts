// The units that a unit waits for, and the outputs that it reads of them.
import { dirname, isAbsolute, join } from 'pathe';
import { STACK_FILE, unitFileIn } from '../config/unit-files';
import { FAILED } from '../eval/values/unknown';
import type { Value } from '../eval/values/value';
import { remembered } from '../lib/remembered';
import type { Place } from '../protocol/diagnostic';
import { type Body, type Expression, findAttribute, type Span, type TraversalStep } from '../syntax/ast';
import type { ParsedFile } from '../syntax/parse';
import { forEachExpression } from '../syntax/walk';
import type { Configuration } from './configuration';
import { type MergedValue, mergedFiles, mergedSections } from './merge';
import { projectPath } from './paths';
import { entryOf, flagOf, itemsOf, textOf, whatDecides } from './values';

export interface UnitDependency {
  /** `dependency.NAME`, or `dependencies`. */
  address: string;
  /** The other unit. Without one, `why` says why Kerf cannot name it. */
  folder: string | undefined;
  why?: string;
  isPathUnknown?: boolean;
  /** Its path surely leads to no unit. */
  isGone?: boolean;
  place: Place;
  /** One under `try` or `can`, in a branch, or with a mock that fills in for it is guarded, and need not exist. */
  outputs: { name: string; place: Place; isGuarded: boolean }[];
  /** It takes the outputs as a whole, or by a computed name. */
  readsAll: boolean;
  /** False if it may be disabled, or stands in a file that is only read, where Terragrunt takes no order from it. */
  isCertain: boolean;
}

interface Read {
  dependency: string;
  output: string | undefined;
  /** It goes through another file, as `local.common.dependency.vpc.outputs.id` does. */
  isIndirect: boolean;
  place: Place;
  isGuarded: boolean;
}

function nameOf(step: TraversalStep): string | undefined {
  if (step.kind === 'attribute') return step.name;
  return step.kind === 'index' && step.key.kind === 'string' ? step.key.value : undefined;
}

function namesAlong(expression: Expression): (string | undefined)[] {
  if (expression.kind === 'traversal') return [expression.root, ...expression.steps.map(nameOf)];
  return expression.kind === 'access' && expression.source.kind === 'call' ? ['', ...expression.steps.map(nameOf)] : [];
}

function readsInBody({ attributes, blocks }: Body): Read[] {
  const reads = blocks.flatMap(readsInBody);
  for (const attribute of attributes.filter((each) => each.file.slice(each).includes('dependency'))) {
    const guards: Span[] = [];
    forEachExpression(attribute.value, (expression) => {
      if (expression.kind === 'call' && /^(try|can)$/.test(expression.name)) guards.push(expression);
      if (expression.kind === 'conditional') guards.push(expression.whenTrue, expression.whenFalse);
      const names = namesAlong(expression);
      const at = names.indexOf('dependency');
      const [dependency, part = 'outputs', output] = names.slice(at + 1);
      if (at < 0 || dependency === undefined || part !== 'outputs') return;
      const place = attribute.file.place(expression);
      reads.push({
        dependency,
        output,
        isIndirect: at > 0 && names[0] !== 'include',
        place,
        isGuarded: guards.some(({ start, end }) => start <= expression.start && expression.start < end),
      });
    });
  }
  return reads;
}

const readsByFile = new WeakMap<ParsedFile, Read[]>();
const readsIn = ({ parsed }: Configuration): Read[] => remembered(readsByFile, parsed, () => readsInBody(parsed.body));

function targetOf(
  { evaluation, folder }: Configuration,
  { value, at }: MergedValue,
): Pick<UnitDependency, 'folder' | 'why' | 'isPathUnknown' | 'isGone' | 'place'> {
  const { project } = evaluation;
  const place = at.file.place(at);
  const text = textOf(value);
  if (text === undefined)
    return { folder: undefined, why: `Its path depends on ${whatDecides(value)}.`, isPathUnknown: true, place };
  const path = projectPath(project, folder, text);
  if (path === undefined) return { folder: undefined, why: 'It lies outside the opened folder.', place };
  if (project.has(path)) return { folder: dirname(path), place };
  if (unitFileIn(project, path)) return { folder: path, place };
  if (project.has(join(path, STACK_FILE)) || path.includes('.terragrunt-stack'))
    return { folder: undefined, why: `${path} belongs to a Terragrunt stack, which Kerf does not read.`, place };
  // A path from get_repo_root() goes astray if the opened folder is not the repository's top.
  const parent = dirname(path);
  const isGone =
    parent === '.' ? !isAbsolute(text) : project.source.paths.some((each) => each.startsWith(`${parent}/`));
  return { folder: undefined, why: `${path} has no terragrunt.hcl.`, isGone, place };
}

/** Unless a merge is asked for, mocks count only while the other unit has no outputs at all. */
function mockFillsIn(argument: (name: string) => Value | undefined, output: string): boolean {
  const mocks = argument('mock_outputs');
  const strategy = argument('mock_outputs_merge_strategy_with_state');
  const merges = strategy
    ? textOf(strategy) !== 'no_merge'
    : flagOf(argument('mock_outputs_merge_with_state'), false) !== false;
  return merges && mocks !== undefined && entryOf(mocks, output) !== undefined;
}

function blocksOf(configuration: Configuration, reads: Read[]): UnitDependency[] {
  return [...mergedSections(configuration, 'dependency')].flatMap(([name, section]) => {
    const isEnabled = flagOf(section.get('enabled')?.value, true);
    const path = section.get('config_path') ?? { value: FAILED, at: section.at };
    if (isEnabled === false || path.value.kind === 'null') return [];
    // With skip_outputs it only waits, and what looks like a read gives a mock.
    const own = flagOf(section.get('skip_outputs')?.value, false)
      ? []
      : reads.filter(({ dependency }) => dependency === name);
    const argument = (key: string): Value | undefined => section.get(key)?.value;
    return {
      address: `dependency.${name}`,
      ...targetOf(configuration, path),
      outputs: own.flatMap(({ output, place, isGuarded }) =>
        output === undefined ? [] : { name: output, place, isGuarded: isGuarded || mockFillsIn(argument, output) },
      ),
      readsAll: own.some(({ output }) => output === undefined),
      isCertain: isEnabled === true,
    };
  });
}

function listedBy(unit: Configuration): UnitDependency[] {
  return mergedFiles(unit).flatMap((file) =>
    file.blocks('dependencies').flatMap((block) => {
      const paths = findAttribute(block, 'paths');
      if (!paths) return [];
      const written = paths.value.kind === 'tuple' ? paths.value.items : [];
      return itemsOf(file.value(paths)).map((value, index) => {
        const { start, end } = written[index] ?? paths;
        const target = targetOf(unit, { value, at: { file: paths.file, start, end } });
        return { address: 'dependencies', ...target, outputs: [], readsAll: false, isCertain: true };
      });
    }),
  );
}

/** Call it once the unit's locals and inputs are evaluated, so that all the files that it reads are known. */
export function dependenciesOf(unit: Configuration): UnitDependency[] {
  const included = unit.includes.flatMap(({ configuration }) => configuration ?? []);
  const reads = [unit, ...included].flatMap(readsIn);
  const indirect = reads.filter(({ isIndirect }) => isIndirect);
  const ofReadFiles = [...unit.filesRead.values()]
    // Another unit's own dependencies are its business, unless their outputs are taken from it.
    .flatMap(({ configuration }) => {
      const isUnit = configuration.path === unitFileIn(unit.evaluation.project, configuration.folder);
      return blocksOf(configuration, isUnit ? indirect : [...indirect, ...readsIn(configuration)]);
    })
    .filter(({ outputs, readsAll }) => outputs.length > 0 || readsAll)
    .map((each) => ({ ...each, isCertain: false }));
  return [
    ...blocksOf(
      unit,
      reads.filter(({ isIndirect }) => !isIndirect),
    ),
    ...listedBy(unit),
    ...ofReadFiles,
  ];
}
