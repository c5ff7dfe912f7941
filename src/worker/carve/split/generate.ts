import type { Estate } from '../../config/estate';
import type { Facts } from '../../facts/facts';
import type { Graph, GraphNode } from '../../graph/model';
import type { Inputs } from '../../protocol/facts';
import type { SplitOptions, SplitResult } from '../../protocol/split';
import type { Authority } from '../../syntax/authority';
import { blocker } from '../verdict/finding';
import { judgeCarve } from '../verdict/judge';

export interface Original {
  estate: Estate;
  graph: Graph;
  inputs: Inputs;
  facts(): Promise<Facts>;
}

export async function generateSplit(
  original: Original,
  members: ReadonlySet<GraphNode>,
  options: SplitOptions,
  _authority: Authority,
): Promise<SplitResult> {
  const { blockers } = judgeCarve(original, members, options);
  return { kind: 'blocked', blockers: [...blockers, blocker('failed-check', 'No files were generated', '')] };
}
