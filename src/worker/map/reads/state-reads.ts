// A root's terraform_remote_state and tfe_outputs blocks: the states that they name, and the outputs that they use.
import { locateState, locatingSettings, type StateLocation } from '../../backend/locations';
import { holdsSecret } from '../../eval/values/marks';
import { patternsOf } from '../../eval/values/patterns';
import { causesOf } from '../../eval/values/unknown';
import type { Cause, Value } from '../../eval/values/value';
import { addressOf } from '../../facts/facts';
import type { BlockInstance } from '../../facts/scope/block-instance';
import { ANY_TEXT, ANY_WORKSPACE } from '../../lib/wildcards';
import type { MapRead, ReadKind } from '../../protocol/map';
import { findAttribute, findBlocks } from '../../syntax/ast';
import { allKnown, argumentOf, choicesOf, memberOf } from '../settings';
import type { SurveyedRoot } from '../surveyed-root';
import { OutputUses, type ReadUse } from './output-uses';

/** One instance of a read, in one environment. */
export interface StateRead {
  read: Omit<MapRead, 'wholeUses'>;
  environment: string | undefined;
  uses: ReadUse[];
  /** It names one of these. */
  locations: StateLocation[];
  /** What it names if its workspace, which is not known, is the default one. */
  fallbacks: StateLocation[];
  /** What its location waits for, in words. Empty if all of it is known. */
  unknowns: string[];
}

type Target = Pick<StateRead, 'locations' | 'fallbacks' | 'unknowns'>;

function inWords({ kind, subject }: Cause): string {
  if (kind === 'reference') return subject;
  if (kind === 'function') return `the result of ${subject}()`;
  return kind === 'failed'
    ? 'a value with an error, or from a var file that cannot be read'
    : 'a value that Kerf cannot work out';
}

function unknownsIn(values: (Value | undefined)[]): string[] {
  const given = values.filter((value) => value !== undefined);
  return given.some(holdsSecret) ? ['a sensitive value'] : [...new Set(causesOf(given).map(inWords))];
}

function remoteStateTarget(instance: BlockInstance, folder: string): Target {
  const [backend, config, workspace] = ['backend', 'config', 'workspace'].map((name) => argumentOf(instance, name));
  // Terraform 0.11 wrote it as a block.
  const [block] = findBlocks(instance.declaration.body, 'config');
  const settingOf = (name: string): Value | undefined => {
    const attribute = block && findAttribute(block, name);
    return attribute ? instance.argument(attribute) : memberOf(config, name);
  };
  const workspaces = workspace ? patternsOf(workspace).map((name) => name.replaceAll(ANY_TEXT, ANY_WORKSPACE)) : [''];
  const target: Target = { locations: [], fallbacks: [], unknowns: unknownsIn([backend]) };
  for (const type of backend ? patternsOf(backend) : []) {
    const settings = new Map(locatingSettings(type).map((name) => [name, settingOf(name)]));
    const locate = (name: string): StateLocation[] =>
      choicesOf(settings).flatMap((read) => locateState(type, read, name || 'default', folder) ?? []);
    target.locations.push(...workspaces.flatMap(locate));
    if (!allKnown([workspace])) target.fallbacks.push(...locate('default'));
    target.unknowns.push(...unknownsIn([...settings.values()]));
  }
  return target;
}

function tfeOutputsTarget(instance: BlockInstance): Target {
  const settings = new Map([
    ['workspaces.name', argumentOf(instance, 'workspace')],
    ['organization', argumentOf(instance, 'organization')],
  ]);
  const locations = choicesOf(settings).flatMap((read) => locateState('cloud', read, 'default', '.') ?? []);
  return { locations, fallbacks: [], unknowns: unknownsIn([...settings.values()]) };
}

const SOURCES: { type: string; kind: ReadKind; attributes: string[]; target: typeof remoteStateTarget }[] = [
  { type: 'terraform_remote_state', kind: 'remote-state', attributes: ['outputs'], target: remoteStateTarget },
  { type: 'tfe_outputs', kind: 'tfe-outputs', attributes: ['values', 'nonsensitive_values'], target: tfeOutputsTarget },
];

/** Whether a use chose no other instance of the read, or of a call around it. */
function isUseOf(instance: BlockInstance, { keys }: ReadUse): boolean {
  for (let at: BlockInstance | undefined = instance; at; at = at.module.call) {
    const chosen = keys[at.module.scope.prefix + at.declaration.address];
    if (chosen && at.key !== undefined && !chosen.includes(String(at.key))) return false;
  }
  return true;
}

/** A use that picks among several instances by a key that is not known may never reach this one. */
const isSurelyReached = (instance: BlockInstance, { keys }: ReadUse): boolean =>
  (instance.expansion.size ?? 1) === 1 ||
  keys[instance.module.scope.prefix + instance.declaration.address]?.length === 1;

/** Without `tracesOutputs`, no read has a use. */
export function stateReadsOf(surveyed: SurveyedRoot, tracesOutputs = true): StateRead[] {
  const blocks = SOURCES.flatMap((source) =>
    surveyed.blocks(`data.${source.type}`).map((block) => ({ block, ...source })),
  );
  if (blocks.length === 0) return [];
  const tracer = new OutputUses(surveyed);
  for (const { block, attributes } of tracesOutputs ? blocks : []) tracer.follow(block, attributes);
  const usesByRead = tracer.finish();
  return blocks.flatMap(({ block, kind, target }) => {
    const { definition } = block.declaration;
    const read = { from: surveyed.folder, kind, address: addressOf(block), place: definition.file.place(definition) };
    return surveyed.instances(block).map(({ environment, instance }) => {
      const defaults = argumentOf(instance, 'defaults');
      const mayLack = (use: ReadUse): boolean =>
        !isSurelyReached(instance, use) || Boolean(use.name && memberOf(defaults, use.name));
      const uses = (usesByRead.get(read.address) ?? [])
        .filter((use) => isUseOf(instance, use))
        .map((use) => (mayLack(use) ? { ...use, isOptional: true } : use));
      return { read, environment, uses, ...target(instance, surveyed.folder) };
    });
  });
}
