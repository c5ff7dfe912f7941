import { isVarFile } from '../../config/file-names';
import { parseValuesFile } from '../../config/parse-file';
import { relativePath } from '../../config/path-patterns';
import { ownVarFiles } from '../../facts/scope/var-files';
import type { ResolvedRoot } from '../../resolve/resolved-root';
import type { Attribute } from '../../syntax/ast';
import { SourceFile } from '../../syntax/source-file';
import { expressionFor } from '../../terragrunt/generated-text';
import { diffTrees } from '../diff';
import type { Difference, Rule } from '../differ';
import { holds } from '../files/file-pairs';
import { mayServe } from '../files/passed-files';
import { bodyTree } from '../tree/from-syntax';
import { type Exhibit, rootFolder } from './model';

/** The path under which a variable's value from a var file differs. */
export const VALUE = 'value';

export interface ComparedVarFiles {
  /** By variable name, the value that counts. */
  inUse: Map<string, Attribute>;
  /** By path relative to the root: the values in var files that are not in use. */
  others: Map<string, Map<string, Attribute>>;
  /** The files that could not be read in full. */
  faulty: string[];
}

function otherVarFiles(revision: ResolvedRoot, used: readonly string[]): string[] {
  const root = rootFolder(revision);
  const { project } = revision;
  return project.source.paths.filter(
    (path) => isVarFile(path) && !used.includes(path) && !path.includes('.terraform/') && mayServe(project, path, root),
  );
}

/** What Terragrunt gives the variables, written as a var file, so that it is compared and kept private as one is. */
async function inputsOfUnit(revision: ResolvedRoot): Promise<Attribute[]> {
  const { unit } = revision.graph.root.scope.module;
  if (!unit) return [];
  const { assignments } = (await revision.facts()).tree.evaluation;
  const lines = [...assignments].flatMap(([name, { fromUnit }]) =>
    fromUnit ? `${name} = ${expressionFor(fromUnit.value)}\n` : [],
  );
  return parseValuesFile(new SourceFile(`${unit.file} as inputs.tfvars`, lines.join(''))).body.attributes;
}

export async function readVarFiles(revision: ResolvedRoot): Promise<ComparedVarFiles> {
  const root = rootFolder(revision);
  const { project, inputs, graph } = revision;
  const automatic = ownVarFiles(project, graph.root.scope.module);
  const chosen = inputs.varFiles.filter((path) => project.has(path));
  const faulty = new Set<string>();
  async function read(path: string): Promise<Map<string, Attribute>> {
    const file = await project.readText(path);
    const parsed = file instanceof SourceFile ? parseValuesFile(file) : undefined;
    const isOwn = holds(root, path) || chosen.includes(path);
    const attributes = (parsed?.body.attributes ?? []).filter(
      ({ name }) => isOwn || graph.byAddress.has(`var.${name}`),
    );
    if (!parsed || (parsed.diagnostics.length > 0 && (isOwn || attributes.length > 0))) faulty.add(path);
    return new Map(attributes.map((attribute) => [attribute.name, attribute]));
  }
  const paths = [...automatic, ...chosen, ...otherVarFiles(revision, [...automatic, ...chosen])];
  const files = await Promise.all(paths.map(read));
  const inUse = new Map(files.slice(0, automatic.length + chosen.length).flatMap((values) => [...values]));
  const unasked = new Map(files.slice(0, automatic.length).flatMap((values) => [...values]));
  // What a chosen file replaces still counts in a run without that file.
  const others = paths.map((path, at): [string, Map<string, Attribute>] => {
    const counts = ([name, value]: [string, Attribute]): boolean =>
      inUse.get(name) !== value && (at >= automatic.length || unasked.get(name) === value);
    return [relativePath(root, path), new Map([...(files[at] ?? [])].filter(counts))];
  });
  for (const input of await inputsOfUnit(revision)) inUse.set(input.name, input);
  return { inUse, others: new Map(others), faulty: [...faulty].sort() };
}

export function diffValues(
  before: Attribute | undefined,
  after: Attribute | undefined,
  rules: Rule[],
): { differences: Difference[]; exhibit: Exhibit } {
  const treeOf = (attribute: Attribute | undefined) =>
    bodyTree({ attributes: attribute ? [{ ...attribute, name: VALUE, value: attribute.value }] : [], blocks: [] });
  const differences = diffTrees(treeOf(before), treeOf(after), { rules });
  return { differences, exhibit: { before, after, argument: VALUE } };
}
