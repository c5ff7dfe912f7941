// What the user should know before carrying out a carve that is ready.
import type { Facts } from '../../facts/facts';
import { type Link, placeOfNode } from '../../graph/model';
import type { Finding } from '../../protocol/split';
import type { Cut } from './cut';
import { engineWarnings } from './engines';
import { writtenFileWarnings } from './files/paths';
import { addressesOf, listed, warning } from './finding';
import { folderNameWarnings } from './location';
import { Marks, namesIn, UNMARKED } from './marks';
import { contentsOf, isOrder, needsOf } from './needs';
import { isGuarded, markDepth, type Read, readsAlong } from './reads';
import { rootErrorWarnings } from './root-faults';

function droppedOrders({ graph, taken, mode, ordersOnGone }: Cut): Link[] {
  const inNew = (mode === 'split' ? [...taken.keys()] : []).flatMap((node) =>
    needsOf(graph, node).filter((link) => isOrder(link) && !taken.has(link.to.top)),
  );
  return [...ordersOnGone, ...inNew];
}

function orderWarning(cut: Cut, link: Link): Finding {
  const pair = [link.from.top, link.to.top];
  const detail = `${link.from.top.address} no longer waits for ${link.to.top.address}. Where the order matters, keep it by the order of your applies.`;
  const add = pair.filter((node) => cut.isSurvivor(node));
  return warning('depends-on', 'A depends_on entry is dropped', detail, { chain: [link], add });
}

function guardWarnings(reads: Read[]): Finding[] {
  return reads.flatMap(({ block, links }) =>
    links.filter(isGuarded).map((link) => {
      const detail = `${link.from.top.address} reads ${block.address} inside try() or can(). If the other root has not applied a value yet, the fallback is taken without a word.`;
      return warning('try', 'try() can hide a missing value', detail, { chain: [link] });
    }),
  );
}

function secretWarnings(marked: Read[], facts: Facts | undefined): Finding[] {
  const findings: Finding[] = [];
  const doubtful: Read[] = [];
  for (const read of marked) {
    const { block, names, links } = read;
    const secrets = (names ?? namesIn(block)).filter((name) => facts?.isSensitive(block, name));
    const isSecret = secrets.length > 0 || (!names && facts?.isSensitive(block));
    if (!isSecret) doubtful.push(read);
    else {
      const detail = `${names ? listed(secrets) : 'A sensitive part'} of ${block.address} is copied into the state of the root that reads it. Whoever can read that state can read the secret.`;
      findings.push(warning('secret', 'A secret crosses the cut', detail, { chain: links.slice(0, 1) }));
    }
  }
  const [first] = doubtful;
  if (!first) return findings;
  const detail = `Kerf cannot tell whether what is read from ${listed(doubtful.map(({ block }) => block.address))} is sensitive, so the bridge finds out when it runs. A secret among it is copied into the state of the root that reads it. Add state or a provider schema to know now, and to get plainer code.`;
  const chain = first.links.slice(0, 1);
  return [...findings, warning('unknown-sensitivity', 'Sensitivity is not known', detail, { chain })];
}

function providerWarnings(cut: Cut): Finding[] {
  return [...cut.stayingReaders]
    .filter((node) => node.kind === 'provider' && !cut.stays(node, 'final'))
    .map((provider) => {
      const detail = `${provider.address} is configured from the carve, and the old root needs it in order to forget. Until you apply the clean-up patch, the old root reads the carve for it.`;
      const summary = 'A provider stays for the hand-over';
      return warning('lingering-provider', summary, detail, { place: placeOfNode(provider) });
    });
}

function opaqueWarnings({ graph, members }: Cut): Finding[] {
  const calls = [...members].filter((member) =>
    contentsOf(graph)
      .get(member)
      ?.some(({ opaque }) => opaque),
  );
  const [first] = calls;
  if (!first) return [];
  const detail = `Kerf cannot see all of ${listed(addressesOf(calls))}. A provider block or an absolute path in there would show only in the plans of the hand-over. Run "terraform get" and open the folder again to have it checked now.`;
  return [warning('opaque-call', 'A carved module is opaque', detail, { place: placeOfNode(first) })];
}

function outputWarnings({ leaving }: Cut): Finding[] {
  const outputs = leaving.filter(({ kind }) => kind === 'output');
  const [first] = outputs;
  if (!first) return [];
  const detail = `${listed(addressesOf(outputs))} cannot stay, or the roots would read each other. Whatever reads them from the old root's state must read the new root's.`;
  return [warning('moved-output', 'Outputs move to the new root', detail, { place: placeOfNode(first) })];
}

function applyOrderWarnings({ direction }: Cut): Finding[] {
  if (direction !== 'inbound' && direction !== 'outbound') return [];
  const [producer, consumer] = direction === 'inbound' ? ['new', 'old'] : ['old', 'new'];
  const detail = `The ${consumer} root sees a change only after the ${producer} root has applied it.`;
  return [warning('apply-order', `Apply the ${producer} root first from now on`, detail)];
}

export function findWarnings(cut: Cut, facts: Facts | undefined): Finding[] {
  const reads = cut.mode === 'split' ? readsAlong([...cut.intoCarve, ...cut.outbound]) : [];
  const marks = new Marks(facts);
  const marked = reads.filter((read) => markDepth(marks, read) !== UNMARKED);
  const common = [
    ...engineWarnings(cut.graph.root.scope.module, marked.length > 0),
    ...rootErrorWarnings(cut.graph),
    ...droppedOrders(cut).map((link) => orderWarning(cut, link)),
    ...providerWarnings(cut),
    ...opaqueWarnings(cut),
  ];
  if (cut.mode === 'release') return common;
  return [
    ...common,
    ...secretWarnings(marked, facts),
    ...guardWarnings(reads),
    ...writtenFileWarnings(cut),
    ...folderNameWarnings(cut),
    ...outputWarnings(cut),
    ...applyOrderWarnings(cut),
  ];
}

/** The panel, the review and the runbook give the order of applies with the verdict, and not again as a warning. */
export const shownWarnings = (warnings: Finding[]): Finding[] => warnings.filter(({ code }) => code !== 'apply-order');
