import type { Size } from '../protocol/picture';
import type { Filters, FocusDirection, Grouping } from '../protocol/view';

export const GROUPINGS: readonly Grouping[] = ['auto', 'service', 'module', 'file', 'name', 'provider', 'part'];

export const MAP_GROUPINGS: readonly Grouping[] = ['auto', 'wave'];

export const FOCUS_DIRECTIONS: readonly FocusDirection[] = ['needed-by', 'both', 'needs'];

/** The kinds of node that a filter can hide. */
export const FILTERED_KINDS = ['resource', 'module', 'output', 'data', 'local', 'variable', 'provider'] as const;

/** The canvas on a laptop, for where none has been measured. */
export const USUAL_STAGE: Size = { width: 830, height: 750 };

export const NO_FILTERS: Filters = {
  hiddenEdges: [],
  hiddenKinds: [],
  hiddenProviders: [],
  patterns: '',
  hideOff: false,
};

export const isFiltered = ({ hiddenKinds, hiddenProviders, patterns, hideOff }: Filters): boolean =>
  hiddenKinds.length + hiddenProviders.length > 0 || patterns !== '' || hideOff;
