// The JSON export, as docs/kerf-graph.schema.json has it. The same input gives the same bytes.

import { addressesOf } from '../carve/model/finding';
import type { Part } from '../carve/model/partition';
import type { EvaluatedModel } from '../carve/model/split-model';
import { crossingsOf } from '../carve/preview/crossings';
import { scoreBlocks } from '../carve/preview/ranking';
import { judge } from '../carve/verdict/judge';
import type { Facts } from '../facts/facts';
import { allReaders, type Edge } from '../graph/edges';
import { type Graph, type GraphNode, isDependency, placeOfLink, placeOfNode } from '../graph/model';
import { byText } from '../lib/text-order';
import { isOutput, type Plan, type PlannedInstance } from '../plan/model';
import type { Comparison } from '../protocol/compare';
import type { Diagnostic } from '../protocol/diagnostic';
import type { PlanAction } from '../protocol/plan';

export const FORMAT = 'kerf-graph';
export const VERSION = 1;

interface ExportParts {
  model: EvaluatedModel;
  /** The same parts with none released. `carve` always tells of a new root. */
  unreleased: EvaluatedModel;
  diagnostics: Diagnostic[];
  comparison: Comparison | null;
  plan: Plan | undefined;
}

/** One start at a time: all the edges of a root may not fit in memory. */
function* edgeRecords(starts: GraphNode[], edgesOf: (start: GraphNode) => Edge[]): Generator<object> {
  for (const start of starts.toSorted((first, second) => byText(first.address, second.address))) {
    const edges = edgesOf(start).sort((first, second) => byText(first.to.address, second.to.address));
    for (const { from, to, attrs, via, through } of edges) {
      yield { from: from.address, to: to.address, attrs, via, through: through.map(({ address }) => address) };
    }
  }
}

const diagnosticRecord = ({ severity, summary, detail, place }: Diagnostic): object => ({
  severity,
  summary,
  detail,
  file: place?.file ?? null,
  line: place?.line ?? null,
  column: place?.column ?? null,
});

function nodeRecords(graph: Graph, facts: Facts): object[] {
  const scores = scoreBlocks(graph, facts);
  return graph.nodes.map((node) => {
    const { file, line } = placeOfNode(node);
    return {
      address: node.address,
      kind: node.kind,
      opaque: node.opaque !== undefined,
      file,
      line,
      instances: facts.instances(node),
      dynamic: node.dynamic,
      identity: facts.identity(node),
      score: scores.get(node)?.value,
    };
  });
}

function referenceRecords(graph: Graph): object[] {
  return graph.links.filter(isDependency).map((link) => {
    const { file, line } = placeOfLink(link);
    return { from: link.from.address, to: link.to.address, file, line };
  });
}

function verdictRecord(model: EvaluatedModel): object {
  const { blockers, warnings } = judge(model);
  return {
    verdict: blockers.length > 0 ? 'blocked' : 'ready',
    blockers: blockers.map(diagnosticRecord),
    warnings: warnings.map(diagnosticRecord),
  };
}

function carveRecord(model: EvaluatedModel, part: Part): object {
  const { inbound, outputs, outbound } = crossingsOf(part.members);
  return {
    patterns: part.request.patterns,
    members: addressesOf(part.members),
    inbound: edgeRecords([...inbound.starts, ...outputs.starts], inbound.edgesOf),
    outbound: edgeRecords(outbound.starts, outbound.edgesOf),
    ...verdictRecord(model),
    newRoot: model.homeOf(part).folder,
  };
}

function splitRecord(model: EvaluatedModel): object {
  const { boundary, partition } = model;
  const foldersOf = (parts: Part[]): string[] => [...new Set(parts)].flatMap((part) => model.homeOf(part).folder || []);
  const parts = boundary.sides.map(({ part, reads }) => {
    const { title, folder } = model.homeOf(part);
    const mode = part.isReleased ? 'release' : 'split';
    return {
      name: part === partition.rest ? null : title,
      folder: folder || null,
      mode: part === partition.rest ? null : mode,
      patterns: part.request.patterns,
      members: addressesOf(part.members),
      reads: foldersOf(reads.map((link) => boundary.targetOf(link))).sort(),
    };
  });
  return { ...verdictRecord(model), parts, order: foldersOf(boundary.waves.flat()) };
}

function planRecord({ instances, scope, deferred }: Plan): object {
  const resources = instances.filter((each) => !isOutput(each));
  const sorted = (listed: PlannedInstance[]): string[] => [...new Set(listed.map(({ address }) => address))].sort();
  const actions: PlanAction[] = ['create', 'update', 'replace', 'delete', 'move', 'import', 'forget', 'read'];
  const having = (action: PlanAction): string[] => sorted(resources.filter((each) => each.actions.includes(action)));
  return {
    ...Object.fromEntries(actions.map((action) => [action, having(action)])),
    deposed: sorted(resources.filter(({ isDeposed }) => isDeposed)),
    outputs: sorted(instances.filter(isOutput)),
    complete: scope !== 'partial' && deferred.length === 0,
  };
}

/** One item of a list a line, so that two exports diff well. */
function* write(value: unknown, indent: string): Generator<string> {
  let separator = '';
  if (typeof value !== 'object' || value === null) yield JSON.stringify(value);
  else if (Symbol.iterator in value) {
    for (const item of value as Iterable<unknown>) {
      yield `${separator || '['}\n${indent}  ${JSON.stringify(item)}`;
      separator = ',';
    }
    yield separator ? `\n${indent}]` : '[]';
  } else {
    for (const [key, item] of Object.entries(value)) {
      yield `${separator || '{'}\n${indent}  "${key}": `;
      yield* write(item, `${indent}  `);
      separator = ',';
    }
    yield `\n${indent}}`;
  }
}

const LINES_A_PART = 10_000;

export function exportJson({ model, unreleased, diagnostics, comparison, plan }: ExportParts): Blob {
  const { graph, facts } = model;
  const [first, second] = unreleased.partition.leaving;
  const { readers, edgesOf } = allReaders(graph);
  const document = {
    format: FORMAT,
    version: VERSION,
    root: graph.root.scope.module.folder,
    nodes: nodeRecords(graph, facts),
    references: referenceRecords(graph),
    edges: edgeRecords(readers, edgesOf),
    diagnostics: diagnostics.map(diagnosticRecord),
    carve: first && !second ? carveRecord(unreleased, first) : null,
    split: first ? splitRecord(model) : null,
    comparison,
    plan: plan ? planRecord(plan) : null,
  };
  // In parts: the whole can be longer than a string may be, and a blob of a million lines is slow to make.
  const parts: Blob[] = [];
  const lines: string[] = [];
  for (const line of write(document, '')) {
    if (lines.push(line) === LINES_A_PART) parts.push(new Blob([lines.splice(0).join('')]));
  }
  return new Blob([...parts, lines.join(''), '\n'], { type: 'application/json' });
}
