import type { FileIdentity } from '../../../worker/protocol/facts';
import { worker } from '../../client/client';
import { showToast } from '../../kit/toast';
import { nextFileId } from '../../state/drops';
import { setInputs } from '../../state/inputs';
import { openPlan } from '../../state/plan';
import { useProject, whileBusy } from '../../state/project';
import { openValues } from './dialog-state';

/** Puts a state or a schema to use. Any other file changes nothing. */
export async function takeFile(content: File): Promise<FileIdentity> {
  const { opening } = useProject.getState();
  const file = { id: nextFileId(), name: content.name, content };
  const verdict = await whileBusy(`Reading ${file.name}`, worker.call('identifyFile', file));
  if (useProject.getState().opening !== opening) return verdict;
  if (verdict.kind === 'state') setInputs({ state: file });
  if (verdict.kind === 'schema') setInputs({ schema: file });
  return verdict;
}

export async function takeDroppedFile(file: File): Promise<boolean> {
  if (/\.tfvars(\.json)?$/.test(file.name)) {
    const text = `Kerf reads var files from the opened folder. Put ${file.name} there, and choose it under Values.`;
    showToast({ tone: 'warning', text, action: { label: 'Var files', run: () => openValues('files') } });
    return true;
  }
  const { opening } = useProject.getState();
  const verdict = await takeFile(file);
  // Only its name tells a plan that is encrypted or cut short from a state.
  const isNamedPlan = verdict.kind === 'unusable' && /plan/i.test(file.name);
  if (verdict.kind === 'plan' || isNamedPlan) {
    if (useProject.getState().opening === opening) await openPlan(file.name, file);
    return true;
  }
  if (verdict.kind === 'foreign' && !/state|schema/i.test(file.name)) return false;
  if ('summary' in verdict) showToast({ tone: 'warning', text: `${file.name}: ${verdict.summary}. ${verdict.detail}` });
  else
    showToast({
      tone: 'good',
      text: `Using ${file.name} as the ${verdict.kind === 'state' ? 'state' : 'provider schema'}.`,
      action: { label: 'See what it covers', run: () => openValues(verdict.kind) },
      isPassing: true,
    });
  return true;
}
