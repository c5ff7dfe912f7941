import { SlidersHorizontal } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import type { Inputs } from '../../../worker/protocol/facts';
import { Button, WideLabel } from '../../kit/button';
import { Badge } from '../../kit/status';
import { Tooltip } from '../../kit/tooltip';
import { useDropHandler } from '../../state/drops';
import { useInputs } from '../../state/inputs';
import { closeValues, openValues, useValuesDialog } from './dialog-state';
import { takeDroppedFile } from './take-file';

const ValuesDialog = lazy(async () => ({ default: (await import('./dialog/values-dialog')).ValuesDialog }));

const countAdded = ({ workspace, varFiles, typed, state, schema }: Inputs): number =>
  varFiles.length + (typed?.size ?? 0) + [workspace !== 'default', state, schema].filter(Boolean).length;

export function ValuesButton(): ReactNode {
  const tab = useValuesDialog((dialog) => dialog.tab);
  const added = useInputs(countAdded);
  useDropHandler(takeDroppedFile);
  useEffect(() => closeValues, []);
  return (
    <>
      <Tooltip text="Variables, workspace, state and provider schemas">
        <Button variant="quiet" icon={SlidersHorizontal} aria-label="Values" onClick={() => openValues('variables')}>
          <WideLabel>Values</WideLabel>
          {added > 0 && <Badge tone="accent">{added}</Badge>}
        </Button>
      </Tooltip>
      <Suspense>{tab && <ValuesDialog tab={tab} />}</Suspense>
    </>
  );
}
