// The colours and signs that the picture shares with the panels around it. No meaning rests on colour alone.
import type { RootChange } from '../protocol/affected';
import type { Hue } from '../protocol/picture';
import type { PlanAction } from '../protocol/plan';
import type { Change } from '../protocol/project';

interface Sign {
  sign: string;
  hue: Hue;
}

export const CHANGES: Record<Change, Sign> = {
  added: { sign: '+', hue: 'good' },
  removed: { sign: '−', hue: 'danger' },
  changed: { sign: '~', hue: 'warning' },
  moved: { sign: '→', hue: 'accent' },
};

export const ROOT_CHANGES: Record<RootChange, Sign> = {
  added: CHANGES.added,
  removed: CHANGES.removed,
  changed: CHANGES.changed,
  affected: { sign: '»', hue: 'outbound' },
};

/** For what changed outside the engine, and has no action in the plan. */
export const DRIFT: Sign = { sign: '≠', hue: 'warning' };

/** The gravest first. The arrows lead into the state and out of it. */
export const PLAN_ACTIONS: Record<PlanAction, Sign> = {
  replace: { sign: '±', hue: 'danger' },
  delete: CHANGES.removed,
  create: CHANGES.added,
  update: CHANGES.changed,
  move: CHANGES.moved,
  import: { sign: '↓', hue: 'accent' },
  forget: { sign: '↑', hue: 'accent' },
  read: { sign: '<=', hue: 'accent' },
};
