// Between the graph and the matrix.
import { Grid3x3, type LucideIcon, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { counted } from '../../../worker/lib/wording';
import type { Picture } from '../../../worker/protocol/picture';
import type { ViewForm } from '../../../worker/protocol/view';
import { LinkButton } from '../../kit/button';
import { Segmented } from '../../kit/controls';
import { useShortcut } from '../../kit/shortcuts';
import { Tooltip } from '../../kit/tooltip';
import { shownForm } from '../../state/page/model';
import { useWork } from '../../state/store';
import { setForm, useLens, useView } from '../../state/view';
import styles from './explore.module.css';

const KEY = 'x';
const PURPOSE = 'Switch between the graph and the matrix';
const LEAST_TO_OFFER = 15;

const FORMS: [ViewForm, string, LucideIcon][] = [
  ['graph', 'Graph', Workflow],
  ['matrix', 'Matrix', Grid3x3],
];

const OPTIONS = FORMS.map(([value, name, Icon]) => ({
  value,
  label: (
    <span className={styles.form}>
      <Icon aria-hidden />
      <span>{name}</span>
    </span>
  ),
}));

function Switch(): ReactNode {
  const form = useWork(shownForm);
  useShortcut({ keys: [KEY], label: PURPOSE, group: 'Explore' }, () => {
    const wasInMatrix = document.activeElement?.matches('[role="treegrid"]');
    flushSync(() => setForm(form === 'graph' ? 'matrix' : 'graph'));
    if (wasInMatrix) document.querySelector<HTMLElement>('[role="application"]')?.focus();
  });
  return (
    <Tooltip text={PURPOSE} keys={KEY}>
      <span className={styles.switch}>
        <Segmented label="Show as" value={form} options={OPTIONS} onChange={setForm} />
      </span>
    </Tooltip>
  );
}

export function FormSwitch(): ReactNode {
  return useLens().kind === 'split' ? null : <Switch />;
}

/** Edges that are neither drawn nor marked. */
function countUnseen({ boxes, arrows }: Picture): number {
  const hubs = new Set(boxes.flatMap(({ id, hub }) => (hub ? id : [])));
  return arrows.filter(({ quiet, to, kind }) => quiet && (!hubs.has(to) || kind === 'output')).length;
}

export function MatrixOffer(): ReactNode {
  const isGraph = useWork(shownForm) === 'graph';
  const unseen = useView(({ drawn }) => (drawn ? countUnseen(drawn.picture) : 0));
  if (!isGraph || unseen < LEAST_TO_OFFER) return null;
  return (
    <LinkButton inText className={styles.offer} onClick={() => setForm('matrix')}>
      <span>{counted(unseen, 'more edge')} in the matrix</span>
    </LinkButton>
  );
}
