// Whether a plan is this root's or another's. Roots often have the same blocks, so the literals in the plan's code and
// its variables are compared too. That takes values, so it is done once, while the file is open.
import type { Module } from '../config/model';
import { ModuleReader } from '../config/module-reader';
import { type Project, Refusal } from '../config/project';
import { unitFileIn } from '../config/unit-files';
import { type Json, objectIn, ownIn } from '../facts/json-file';
import { readAssignments } from '../facts/scope/var-files';
import { NO_INPUTS } from '../lib/no-inputs';
import type { Diagnostic } from '../protocol/diagnostic';
import type { Inputs } from '../protocol/facts';
import { listRoots, unitsOf } from '../resolve/read-root';
import type { ResolvedRoot } from '../resolve/resolved-root';
import { type Attribute, findAttribute } from '../syntax/ast';
import { describeMismatch, isResourceOrCall, mismatchOf, named } from './mismatch';
import type { Plan } from './model';
import { blocksIn, rootModuleOf } from './read/configuration';

const comparable = (value: unknown): string => String(value).normalize().replaceAll('\r\n', '\n');

/** Undefined unless both are a plain string, number or boolean. A variable's type may have converted one. */
function agrees(attribute: Attribute | undefined, planned: unknown): boolean | undefined {
  const written = attribute?.value;
  if (!written || planned === undefined || typeof planned === 'object') return undefined;
  if (written.kind === 'number') return Number(written.text) === Number(planned);
  if ((written.kind !== 'string' && written.kind !== 'keyword') || written.value === null) return undefined;
  return typeof planned === 'number'
    ? Number(written.value) === planned
    : comparable(written.value) === comparable(planned);
}

/** The arguments of the root module that are literals in both, and differ. */
function editedArguments(json: Json, { declarations }: Module): string[] {
  return blocksIn(rootModuleOf(json)).flatMap(([address, { expressions }]) =>
    (declarations.get(address)?.body.attributes ?? [])
      .filter((each) => agrees(each, ownIn(ownIn(expressions, each.name), 'constant_value')) === false)
      .map(({ name }) => `${address}.${name}`),
  );
}

/** The plan's variables for which a root's var files or defaults give the same value, and another. */
function compareVariables(
  json: Json,
  project: Project,
  module: Module,
  inputs: Inputs,
): Record<'same' | 'other', string[]> {
  const assignments = readAssignments(project, module, inputs, () => {});
  const found = { same: [] as string[], other: [] as string[] };
  for (const [name, planned] of Object.entries(objectIn(json.variables))) {
    const body = module.declarations.get(`var.${name}`)?.body;
    const given = assignments.has(name) ? assignments.get(name)?.attribute : body && findAttribute(body, 'default');
    const isSame = agrees(given, ownIn(planned, 'value'));
    if (isSame !== undefined) found[isSame ? 'same' : 'other'].push(`var.${name}`);
  }
  return found;
}

function hasSameBlocks(json: Json, { declarations }: Module): boolean {
  const planned = blocksIn(rootModuleOf(json));
  const count = [...declarations.values()].filter(isResourceOrCall).length;
  return count > 0 && count === planned.length && planned.every(([address]) => declarations.has(address));
}

interface Candidate {
  folder: string;
  /** The variables for which its own files give the plan's values. */
  same: string[];
}

/** The project's other roots in which nothing speaks against the plan. */
async function otherRootsThatFit(json: Json, { project, folder: own }: ResolvedRoot): Promise<Candidate[]> {
  const fitting: Candidate[] = [];
  for (const { path: folder, role } of await listRoots(project, [])) {
    if (role !== 'root' || folder === own || unitFileIn(project, folder)) continue;
    const reader = new ModuleReader(project);
    await reader.read([folder]).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
    });
    const module = reader.modules.get(folder);
    if (!module || !hasSameBlocks(json, module) || editedArguments(json, module).length > 0) continue;
    const { same, other } = compareVariables(json, project, module, NO_INPUTS);
    if (other.length === 0) fitting.push({ folder, same });
  }
  return fitting;
}

async function unitsOfSameModule(
  { project, folder: own, inputs }: ResolvedRoot,
  shared?: string,
): Promise<Candidate[]> {
  const units = shared === undefined ? [] : await unitsOf(project, inputs);
  return units
    .filter(({ folder, source }) => folder !== own && source.kind === 'local' && source.folder === shared)
    .map(({ folder }) => ({ folder, same: [] }));
}

const foldersOf = (candidates: Candidate[]): string => named(candidates.map(({ folder }) => folder));

export interface Ownership {
  /** `root` is the one other root that it fits. */
  refusal?: { detail: string; root?: string };
  warnings: Diagnostic[];
}

export async function whosePlan(json: Json, plan: Plan, root: ResolvedRoot): Promise<Ownership> {
  const { module } = root.graph.root.scope;
  const { unit } = module;
  const mismatch = mismatchOf(root.graph, plan);
  const edited = editedArguments(json, module);
  const others = await (unit ? unitsOfSameModule(root, unit.sourceFolder) : otherRootsThatFit(json, root));
  // -var can explain another value. It is evidence only where another root's files have just that value.
  const variables = unit ? [] : compareVariables(json, root.project, module, root.inputs).other;
  const better = unit
    ? []
    : others.filter(
        ({ same }) => mismatch.isOtherRoot || edited.length > 0 || variables.some((name) => same.includes(name)),
      );
  if (mismatch.isOtherRoot || better.length > 0) {
    const remedy =
      better.length > 0 ? `It fits ${foldersOf(better)}.` : 'Open the root that it was made in, or plan again.';
    const detail = `${describeMismatch(mismatch, [...edited, ...variables])} ${remedy}`;
    return { refusal: { detail, root: better.length === 1 ? better[0]?.folder : undefined }, warnings: [] };
  }
  const warnings: Diagnostic[] = [];
  if (edited.length > 0) {
    const detail = `The source has another value for ${named(edited)}. Plan again to see what it would do now.`;
    warnings.push({ severity: 'warning', summary: 'The plan may be stale', detail });
  }
  if (others.length > 0 || unit?.standIn) {
    const evidence = others.length > 0 ? `Its code fits ${foldersOf(others)}` : "This unit's module is not loaded";
    const isBetterElsewhere = !unit && !hasSameBlocks(json, module);
    warnings.push({
      severity: isBetterElsewhere ? 'warning' : 'note',
      summary: isBetterElsewhere ? "It may be another root's plan" : 'Kerf cannot know whose plan this is',
      detail: `${evidence}${isBetterElsewhere ? ' exactly' : others.length > 0 ? ' too' : ''}, and a plan does not name its folder. Check where it was made.`,
    });
  }
  return { warnings };
}
