// Whether a plan is this root's. A plan names neither its folder nor its backend, so its code is the only evidence.
import type { Module } from '../config/model';
import { ModuleReader } from '../config/module-reader';
import { unitFileIn } from '../config/unit-files';
import { type Json, objectIn, ownIn } from '../facts/json-file';
import { readAssignments } from '../facts/scope/var-files';
import type { Graph } from '../graph/model';
import { NO_INPUTS } from '../lib/no-inputs';
import { someOf } from '../lib/wording';
import type { Diagnostic } from '../protocol/diagnostic';
import { listRoots } from '../resolve/read-root';
import type { ResolvedRoot } from '../resolve/resolved-root';
import { type Attribute, findAttribute } from '../syntax/ast';
import type { Plan } from './model';
import { nodeFor } from './overlay';
import { blocksIn, rootModuleOf } from './read/configuration';

const MOST_NAMED = 3;
/** The share of their blocks that a plan and its root have in common, at the least. */
const LEAST_SHARED = 0.5;

const named = (names: string[]): string => someOf(names.slice(0, MOST_NAMED), names.length);

export interface Mismatch {
  onlyPlanned: string[];
  onlyInSource: string[];
  isOtherRoot: boolean;
}

const isTopLevel = (address: string): boolean => address.split('.').length === 2;
const isResourceOrCall = ({ kind }: { kind: string }): boolean => kind === 'resource' || kind === 'module';

/** Of a file without its code, only the resources that it changes or leaves are known. */
export function mismatchOf(graph: Graph, { declared, instances, unchanged }: Plan): Mismatch {
  const staying = instances.filter(({ actions }) => ['create', 'update', 'replace'].includes(actions[0] ?? ''));
  const listed = new Set(declared ?? [...staying.map(({ block }) => block), ...unchanged.map(([block]) => block)]);
  const seen = [...listed].filter((address) => !nodeFor(graph, address)?.opaque || graph.byAddress.has(address));
  const standIn = graph.root.scope.module.unit?.standIn;
  const inSource = declared && !standIn ? graph.nodes.filter(isResourceOrCall).map(({ address }) => address) : [];
  const onlyPlanned = seen.filter((address) => !graph.byAddress.has(address));
  const onlyInSource = inSource.filter((address) => !listed.has(address));
  const sharesLittle = (counts: (address: string) => boolean): boolean => {
    const apart = onlyPlanned.filter(counts).length + onlyInSource.filter(counts).length;
    return apart > (1 - LEAST_SHARED) * (seen.filter(counts).length + inSource.filter(counts).length);
  };
  return { onlyPlanned, onlyInSource, isOtherRoot: sharesLittle(isTopLevel) || sharesLittle(() => true) };
}

export function describeMismatch({ onlyPlanned, onlyInSource }: Mismatch, edited: string[] = []): string {
  return [
    onlyPlanned.length > 0 && `Its code has ${named(onlyPlanned)}, which this root lacks.`,
    onlyInSource.length > 0 && `Its code lacks ${named(onlyInSource)}.`,
    edited.length > 0 && `It has another value for ${named(edited)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Only plain strings, numbers and booleans are compared. A variable's type may have converted one. */
function contradicts(attribute: Attribute | undefined, planned: unknown): boolean {
  const written = attribute?.value;
  if (!written || planned === undefined || typeof planned === 'object') return false;
  if (written.kind === 'number') return Number(written.text) !== Number(planned);
  if (written.kind !== 'string' && written.kind !== 'keyword') return false;
  const isSameNumber = typeof planned === 'number' && Number(written.value) === planned;
  return written.value !== null && !isSameNumber && String(written.value).normalize() !== String(planned).normalize();
}

/** The arguments of the root module that are literals in both, and differ. */
function editedArguments(json: Json, { declarations }: Module): string[] {
  return blocksIn(rootModuleOf(json)).flatMap(([address, { expressions }]) =>
    (declarations.get(address)?.body.attributes ?? [])
      .filter((each) => contradicts(each, ownIn(ownIn(expressions, each.name), 'constant_value')))
      .map(({ name }) => `${address}.${name}`),
  );
}

/** The variables that the plan has other values for than the folder's own files. -var may be the reason. */
function otherVariables(json: Json, { project }: ResolvedRoot, module: Module): string[] {
  const assignments = readAssignments(project, module, NO_INPUTS, () => {});
  return Object.entries(objectIn(json.variables)).flatMap(([name, planned]) => {
    const body = module.declarations.get(`var.${name}`)?.body;
    const given = assignments.has(name) ? assignments.get(name)?.attribute : body && findAttribute(body, 'default');
    return contradicts(given, ownIn(planned, 'value')) ? [`var.${name}`] : [];
  });
}

function hasSameBlocks(json: Json, { declarations }: Module): boolean {
  const planned = blocksIn(rootModuleOf(json));
  const count = [...declarations.values()].filter(isResourceOrCall).length;
  return count > 0 && count === planned.length && planned.every(([address]) => declarations.has(address));
}

/** The project's other roots in which nothing speaks against the plan. */
async function otherRootsThatFit(json: Json, root: ResolvedRoot): Promise<string[]> {
  const { project } = root;
  const fitting: string[] = [];
  for (const { path, role, reason } of await listRoots(project, [])) {
    if (role !== 'root' || path === root.folder || unitFileIn(project, path) || reason === 'too large to read')
      continue;
    const reader = new ModuleReader(project);
    await reader.read([path]);
    const module = reader.modules.get(path) as Module;
    if (!hasSameBlocks(json, module) || editedArguments(json, module).length > 0) continue;
    if (otherVariables(json, root, module).length === 0) fitting.push(path);
  }
  return fitting;
}

export interface Fit {
  refusal?: { detail: string; root?: string };
  /** Those that only the plan's values can tell, which are not kept. */
  warnings: Diagnostic[];
}

export async function judgeFit(json: Json, plan: Plan, root: ResolvedRoot): Promise<Fit> {
  const { module } = root.graph.root.scope;
  const mismatch = mismatchOf(root.graph, plan);
  const edited = editedArguments(json, module);
  const others = await otherRootsThatFit(json, root);
  const differences = describeMismatch(mismatch, [
    ...edited,
    ...(module.unit ? [] : otherVariables(json, root, module)),
  ]);
  const differsAtTop =
    edited.length > 0 || !hasSameBlocks(json, module) || otherVariables(json, root, module).length > 0;
  if (mismatch.isOtherRoot || (others.length > 0 && differsAtTop && !module.unit)) {
    const remedy =
      others.length > 0 ? `It fits ${named(others)}.` : 'Open the root that it was made in, or plan again.';
    return {
      refusal: { detail: `${differences} ${remedy}`, root: others.length === 1 ? others[0] : undefined },
      warnings: [],
    };
  }
  const warnings: Diagnostic[] = [];
  if (edited.length > 0) {
    const detail = `The source has another value for ${named(edited)}. Plan again to see what it would do now.`;
    warnings.push({ severity: 'warning', summary: 'The plan may be stale', detail });
  }
  if (others.length > 0) {
    const detail = `Its code also fits ${named(others)}, and a plan does not name its folder. Check where it was made.`;
    warnings.push({ severity: 'note', summary: 'Kerf cannot know whose plan this is', detail });
  }
  return { warnings };
}
