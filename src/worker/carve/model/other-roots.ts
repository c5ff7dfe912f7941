// What a split must know of the project's other roots: where their states are, and which outputs they read.
import { backendArguments, backendTypeOf } from '../../backend/arguments';
import type { GraphNode, Link } from '../../graph/model';
import { down, traverse } from '../../graph/traverse';
import { remembered } from '../../lib/remembered';
import { mapOf, statesOf } from '../../map/map';
import { readersOf } from '../../map/readers';
import type { Place } from '../../protocol/diagnostic';
import type { MapLink, ProjectMap } from '../../protocol/map';
import { type ResolvedRoot, resolveRoot } from '../../resolve/resolved-root';
import { type Expression, findAttribute } from '../../syntax/ast';
import { selectorOfReader, staysInFile } from '../split/backend/reader-selector';
import type { Selector } from '../split/backend/remote-state';
import type { OwnedState } from '../split/backend/shared-state';
import { choiceIn } from './choice';
import { environmentsOf } from './environments';
import { isWritten, type Written } from './reads';

export { environmentsOf };

/** A reference of the reader that starts at its terraform_remote_state, or at a local that only stands for `.outputs`. */
export interface Redirection {
  link: Written;
  /** What follows the data source's address in place of the reference's subject. */
  steps: string;
}

/** Another root's use of one output. */
export type OutsideUse = { folder: string; place: Place } & (
  | { obstacle: string }
  | { obstacle?: undefined; reader: ResolvedRoot; state: GraphNode; selector: Selector; redirections: Redirection[] }
);

export interface OtherRoots {
  states: OwnedState[];
  /** The links from those that read this root, or may. */
  readers: MapLink[];
  usesOf(output: GraphNode): OutsideUse[];
}

/** The settings of a read that say which of a bucket's states it means. */
const NAMING = /^(key|path|prefix|address|workspaces|schema_name|table_name|secret_suffix)$/;

/** Whether another environment could make the read lead to another root. */
function namesStateByVariable(state: GraphNode, config: Expression & { kind: 'object' }): boolean {
  const naming = config.items
    .filter(({ key }) => key.kind !== 'string' || NAMING.test(key.value))
    .flatMap(({ value }) => [...(choiceIn(value)?.values.values() ?? [value])]);
  const isNaming = (link: Link): boolean =>
    isWritten(link) &&
    naming.some((value) => value.start <= link.reference.span.start && link.reference.span.end <= value.end);
  const read = state.topReads.filter(isNaming).map(({ to }) => to.top);
  return [...traverse(read, down(), () => true).reached.keys()].some(({ kind }) => kind !== 'local');
}

function obstacleTo(read: MapLink, map: ProjectMap, reader: ResolvedRoot | undefined): string | undefined {
  if (!read.certain) return `Kerf is not sure that it means this root. ${read.doubt ?? ''}`.trim();
  if (read.wholeUses.length > 0) return 'It uses the outputs as a whole, or by a name that Kerf cannot work out.';
  if (read.kind !== 'remote-state')
    return `It reads through ${read.address}, and Kerf rewrites only terraform_remote_state.`;
  const state = reader?.graph.byAddress.get(read.address);
  if (!reader || !state || reader.graph.root.scope.module.unit)
    return 'It is a Terragrunt unit, whose code others may share.';
  if (state.parent) return 'The read stands in a module, which other roots may call too.';
  const { file } = state.declaration.definition;
  if ((file.isJson || reader.project.source.links?.has(file.path)) && staysInFile(reader.project, state))
    return 'Its settings are secret, and stand in JSON or in a symbolic link, where Kerf cannot add a second read.';
  const config = findAttribute(state.declaration.body, 'config')?.value;
  const leadsElsewhere = map.links.some(
    ({ from, address, to }) => from === read.from && address === read.address && to !== read.to,
  );
  if (
    config?.kind !== 'object' ||
    state.declaration.isRepeated ||
    leadsElsewhere ||
    namesStateByVariable(state, config)
  )
    return 'Which state it reads depends on values, so it may mean other roots too.';
  return reader.graph.diagnostics.some(({ hidesReferences }) => hidesReferences)
    ? 'It has errors that may hide references.'
    : undefined;
}

function redirectionAt(
  { project }: ResolvedRoot,
  state: GraphNode,
  { file, start, end }: Place,
): Redirection | undefined {
  if (project.source.links?.has(file)) return undefined;
  const isThere = (link: Link): link is Written =>
    isWritten(link) &&
    link.reference.file.path === file &&
    start <= link.reference.span.start &&
    link.reference.span.start < end;
  const direct = state.readBy.find(isThere);
  if (direct) return { link: direct, steps: '' };
  for (const { from, reference } of state.readBy.filter(isWritten)) {
    const { value } = reference.attribute;
    const isAlias = from.kind === 'local' && value.kind === 'traversal' && reference.rest.join() === 'outputs';
    const link = isAlias ? from.readBy.find(isThere) : undefined;
    if (link) return { link, steps: '.outputs' };
  }
  return undefined;
}

async function survey(root: ResolvedRoot): Promise<OtherRoots> {
  const { project, folder } = root;
  const [map, states] = await Promise.all([mapOf(project, undefined, { typed: root.inputs.typed }), statesOf(project)]);
  const { setups } = await environmentsOf(root);
  const readers = readersOf(map, folder).filter(({ from }) => from !== folder);
  const folders = new Set(
    readers.flatMap(({ from, certain, kind }) => (certain && kind === 'remote-state' ? from : [])),
  );
  const resolved = new Map(
    await Promise.all([...folders].map(async (each) => [each, await resolveRoot(project, each)] as const)),
  );

  const { module } = root.graph.root.scope;
  const isHosted = /^(remote|cloud)$/.test(backendTypeOf(module));
  const isNamedInFiles = setups.some(({ files }) => files.some((file) => file.arguments.has('workspaces.name')));
  const ofBackend =
    module.backend && isHosted && !backendArguments(module.backend).has('workspaces.name') && !isNamedInFiles
      ? "It names one of this root's workspaces, and Kerf cannot tell which new one goes with it."
      : undefined;

  function useOf(read: MapLink, name: string): OutsideUse[] {
    const places = read.outputs.find((output) => output.name === name)?.places ?? [];
    const [place] = [...places, ...read.wholeUses];
    if (!place) return [];
    const reader = resolved.get(read.from);
    const state = reader?.graph.byAddress.get(read.address);
    const selector = state && selectorOfReader(module, setups, state);
    const ofSelector = selector ? undefined : "Kerf cannot tell which of this root's states it reads.";
    const obstacle = obstacleTo(read, map, reader) ?? ofBackend ?? ofSelector;
    const redirections = places.flatMap((each) => (reader && state && redirectionAt(reader, state, each)) || []);
    if (reader && state && selector && !obstacle && redirections.length === places.length)
      return [{ folder: read.from, place, reader, state, selector, redirections }];
    const passedOn = 'It passes the outputs on before it picks this one, or does so in a file that is a symbolic link.';
    return [{ folder: read.from, place, obstacle: obstacle ?? passedOn }];
  }

  const uses = new Map<GraphNode, OutsideUse[]>();
  return {
    states: states.filter((state) => state.root !== folder),
    readers,
    usesOf: (output) => remembered(uses, output, () => readers.flatMap((read) => useOf(read, output.declaration.name))),
  };
}

const known = new WeakMap<ResolvedRoot, Promise<OtherRoots>>();

export const otherRootsOf = (root: ResolvedRoot): Promise<OtherRoots> => remembered(known, root, () => survey(root));
