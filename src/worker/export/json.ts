// The JSON export, as docs/kerf-graph.schema.json has it. The same input gives the same bytes.
import type { Boundary } from '../carve/preview/boundary';
import { scoreBlocks } from '../carve/preview/ranking';
import type { Facts } from '../facts/facts';
import { allEdges, type Edge } from '../graph/edges';
import { type Graph, type GraphNode, placeOfLink, placeOfNode } from '../graph/model';
import type { Comparison } from '../protocol/compare';
import type { Diagnostic } from '../protocol/diagnostic';

export const FORMAT = 'kerf-graph';
export const VERSION = 1;

export interface ExportedCarve {
  patterns: readonly string[];
  members: ReadonlySet<GraphNode>;
  boundary: Boundary;
  blockers: Diagnostic[];
  warnings: Diagnostic[];
  newRoot: string;
}

interface ExportParts {
  graph: Graph;
  facts: Facts;
  diagnostics: Diagnostic[];
  carve: ExportedCarve | null;
  comparison: Comparison | null;
}

/** By code unit, which no locale changes. */
const compareText = (first: string, second: string): number => Number(first > second) - Number(first < second);

const edgeRecords = (edges: Edge[]): object[] =>
  edges
    .toSorted((a, b) => compareText(a.from.address, b.from.address) || compareText(a.to.address, b.to.address))
    .map(({ from, to, attrs, via, through }) => ({
      from: from.address,
      to: to.address,
      attrs,
      via,
      through: through.map(({ address }) => address),
    }));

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
  return graph.links.map((link) => {
    const { file, line } = placeOfLink(link);
    return { from: link.from.address, to: link.to.address, file, line };
  });
}

const carveRecord = ({ patterns, members, boundary, blockers, warnings, newRoot }: ExportedCarve): object => ({
  patterns,
  members: [...members].map(({ address }) => address).sort(),
  inbound: edgeRecords([...boundary.inbound, ...boundary.outputs]),
  outbound: edgeRecords(boundary.outbound),
  verdict: blockers.length > 0 ? 'blocked' : 'ready',
  blockers: blockers.map(diagnosticRecord),
  warnings: warnings.map(diagnosticRecord),
  newRoot,
});

/** One item of a list a line, so that two exports diff well. */
function* write(value: unknown, indent: string): Generator<string> {
  if (typeof value !== 'object' || value === null || Object.keys(value).length === 0) {
    yield JSON.stringify(value);
    return;
  }
  const isList = Array.isArray(value);
  let separator = isList ? '[' : '{';
  for (const [key, item] of Object.entries(value)) {
    yield `${separator}\n${indent}  ${isList ? JSON.stringify(item) : `"${key}": `}`;
    if (!isList) yield* write(item, `${indent}  `);
    separator = ',';
  }
  yield `\n${indent}${isList ? ']' : '}'}`;
}

const LINES_A_PART = 10_000;

export function exportJson({ graph, facts, diagnostics, carve, comparison }: ExportParts): Blob {
  const document = {
    format: FORMAT,
    version: VERSION,
    root: graph.root.scope.module.folder,
    nodes: nodeRecords(graph, facts),
    references: referenceRecords(graph),
    edges: edgeRecords(allEdges(graph)),
    diagnostics: diagnostics.map(diagnosticRecord),
    carve: carve && carveRecord(carve),
    comparison,
  };
  // In parts: the whole can be longer than a string may be, and a blob of a million lines is slow to make.
  const lines = [...write(document, ''), '\n'];
  const parts: string[] = [];
  for (let at = 0; at < lines.length; at += LINES_A_PART) parts.push(lines.slice(at, at + LINES_A_PART).join(''));
  return new Blob(parts, { type: 'application/json' });
}
