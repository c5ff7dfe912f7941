// From a dropped file to what is kept of it. The file's bytes and values last only as long as this call.
import { parseJsonFile, readText, Unusable, WRITE_PLAN } from '../facts/json-file';
import type { DroppedFile } from '../protocol/facts';
import type { OpenedPlan } from '../protocol/plan';
import type { Refused } from '../protocol/project';
import type { ResolvedRoot } from '../resolve/resolved-root';
import type { KeptPlan } from './model';
import { readPlan } from './read/read-plan';
import { warningsOf } from './warnings';
import { whosePlan } from './whose-plan';

function refused({ summary, detail, kind }: Unusable): Refused {
  return { failure: { severity: 'error', summary, detail: kind === 'foreign' ? `${detail} ${WRITE_PLAN}` : detail } };
}

export async function openPlan(root: ResolvedRoot, { id, name, content }: DroppedFile): Promise<OpenedPlan> {
  const text = await readText(content.size, async () => new Uint8Array(await content.arrayBuffer()));
  const json = text instanceof Unusable ? text : parseJsonFile(text);
  if (json instanceof Unusable) return refused(json);
  const plan = await readPlan(json);
  if (plan instanceof Unusable) return refused(plan);
  const { refusal, warnings } = await whosePlan(json, plan, root);
  if (refusal) return { ...refused(new Unusable("Another root's plan", refusal.detail)), root: refusal.root };
  const kept: KeptPlan = { ...plan, warnings };
  return { plan: { id, name, content: new Blob([JSON.stringify(kept)]) }, warnings: warningsOf(root.graph, kept) };
}
