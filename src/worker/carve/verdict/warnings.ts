// What the user should know before carrying out a split that is ready.
import { hopOf, placeOfLink, placeOfNode } from '../../graph/model';
import { counted } from '../../lib/wording';
import type { Finding } from '../../protocol/split';
import { addressesOf, listed, warning } from '../model/finding';
import { folderNamesIn } from '../model/location';
import { contentsOf } from '../model/objects';
import { isGuarded } from '../model/reads';
import { sensitiveNames } from '../model/sensitivity';
import type { EvaluatedModel } from '../model/split-model';
import { testWarnings, unknownBlockWarnings, unpinnedModuleWarnings } from './afterwards';
import { engineWarnings } from './engines';
import { writtenFileWarnings } from './paths';
import { readerWarnings } from './readers';
import { rootErrorWarnings } from './root-faults';

function emptyPartWarnings(model: EvaluatedModel): Finding[] {
  const { parts, leaving } = model.partition;
  return (leaving.length > 0 ? parts : [])
    .filter(({ members }) => members.size === 0)
    .map((part) =>
      warning('empty-part', 'A part has no block', `No root is made for ${model.describe(part)}.`, { part: part.key }),
    );
}

function orderWarnings({ boundary }: EvaluatedModel): Finding[] {
  const links = [...new Set(boundary.droppedOrders.map(({ link }) => link))].sort(
    (first, second) => first.id - second.id,
  );
  const [first] = links;
  if (!first) return [];
  const lost = boundary.droppedOrders.filter((dropped) =>
    boundary.awaitedBy(dropped).some((earlier) => !boundary.isAppliedAfter(dropped.part, earlier)),
  );
  const waits = (all: typeof links): string =>
    listed(all.map(({ from, to }) => `${from.top.address} on ${to.top.address}`));
  const outcome =
    lost.length === 0
      ? 'Applying the roots in order has the same effect.'
      : `The order of the roots cannot replace the dependency of ${waits(lost.map(({ link }) => link))}.`;
  const summary =
    links.length > 1
      ? `${counted(links.length, 'depends_on entry', 'depends_on entries')} are dropped`
      : 'A depends_on entry is dropped';
  const detail = `depends_on works only within one root. ${lost.length < links.length ? `Kerf drops the dependency of ${waits(links)}. ` : ''}${outcome}`;
  return [warning('depends-on', summary, detail, { place: placeOfLink(first), list: links.map(hopOf) })];
}

function guardWarnings(model: EvaluatedModel): Finding[] {
  return model.readsOf('bridged').flatMap(({ block, links }) =>
    [...new Set(links)].filter(isGuarded).map((link) => {
      const detail = `${link.from.top.address} reads ${block.address} inside try() or can(). If the other root has not applied a value yet, the fallback is taken silently.`;
      return warning('try', 'try() can hide a missing value', detail, { chain: [link] });
    }),
  );
}

function secretWarnings(model: EvaluatedModel): Finding[] {
  const reads = model.readsOf('bridged').map((read) => {
    const marks = model.marks.get(read.block);
    return { ...read, sensitive: sensitiveNames(marks), doubtful: marks?.doubtful ?? [] };
  });
  const secrets = reads
    .filter(({ sensitive }) => sensitive.length > 0)
    .map(({ block, links, sensitive }) => {
      const detail = `${listed(sensitive)} of ${block.address} is copied into the state of the root that reads it. Whoever can read that state can read the secret.`;
      return warning('secret', 'A secret crosses the cut', detail, { chain: links.slice(0, 1) });
    });
  const unknown = reads.filter(({ doubtful }) => doubtful.length > 0);
  const [first] = unknown;
  if (!first) return secrets;
  const detail = `Kerf takes ${listed(unknown.flatMap(({ doubtful }) => doubtful))} as not sensitive, though nothing says so. Tick in the review what is, or add a state or a provider schema. A wrong guess fails the rehearsal, before anything is written.`;
  return [
    ...secrets,
    warning('unknown-sensitivity', 'Sensitivity is not known', detail, { chain: first.links.slice(0, 1) }),
  ];
}

function providerWarnings({ boundary }: EvaluatedModel): Finding[] {
  return [...boundary.lingering.reached.keys()]
    .filter((node) => node.kind === 'provider' && !boundary.rest.reached.has(node))
    .map((provider) => {
      const detail = `${provider.address} is configured from a block that leaves, and the old root needs it in order to forget. Until you apply the clean-up patch, the old root goes on reading that block.`;
      return warning('lingering-provider', 'A provider stays for the hand-over', detail, {
        place: placeOfNode(provider),
      });
    });
}

function opaqueWarnings({ graph, partition }: EvaluatedModel): Finding[] {
  const calls = partition.leaving
    .flatMap(({ members }) => [...members])
    .filter((member) =>
      contentsOf(graph)
        .get(member)
        ?.some(({ opaque }) => opaque),
    );
  const [first] = calls;
  if (!first) return [];
  const detail = `Kerf cannot see all of ${listed(addressesOf(calls))}. A provider block or an absolute path in there would show only in the plans of the hand-over. Run "terraform get" and open the folder again to have it checked now.`;
  return [warning('opaque-call', 'Kerf cannot see inside a module that moves', detail, { place: placeOfNode(first) })];
}

function folderNameWarnings({ graph, boundary }: EvaluatedModel): Finding[] {
  return [...new Set(boundary.moving.flatMap((side) => folderNamesIn(graph, side)))].map(
    ({ node, file, expression }) => {
      const detail = `${node.address} reads the name of the root's folder. In a new root it goes on giving the old root's, so that nothing changes. Rename it after the hand-over if you wish.`;
      return warning('folder-name', "The old folder's name is kept", detail, { place: file.place(expression) });
    },
  );
}

export const findWarnings = (model: EvaluatedModel): Finding[] => [
  ...emptyPartWarnings(model),
  ...engineWarnings(model),
  ...rootErrorWarnings(model.graph),
  ...orderWarnings(model),
  ...providerWarnings(model),
  ...opaqueWarnings(model),
  ...secretWarnings(model),
  ...guardWarnings(model),
  ...writtenFileWarnings(model),
  ...folderNameWarnings(model),
  ...readerWarnings(model),
  ...testWarnings(model),
  ...unpinnedModuleWarnings(model),
  ...unknownBlockWarnings(model),
];
