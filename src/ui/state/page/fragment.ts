// The URL fragment: the page's state as text, and what such a text asks for. A value that makes no sense is ignored.
import { ARROW_KINDS } from '../../../worker/drawing/strokes';
import { FILTERED_KINDS, FOCUS_DIRECTIONS, GROUPINGS, MAP_GROUPINGS } from '../../../worker/lib/view-options';
import type { ArrowKind } from '../../../worker/protocol/picture';
import type { Grouping, Lens } from '../../../worker/protocol/view';
import type { PartChange } from './draft';
import { type DraftPart, MAP, type PageState, type RootWork, type ViewSettings, workOf } from './model';

export interface PageLink {
  /** The id of the folder that Kerf wrote it for. */
  folder: string | undefined;
  /** MAP if it opens the map. */
  root: string | undefined;
  view: ViewSettings;
  /** Absent from a link that a person wrote without a carve: that one leaves the root's parts alone. */
  split: { parts: PartChange[]; isPreview: boolean } | undefined;
  workspace?: string;
  varFiles: string[];
  ignore: string[];
}

/** Each key with its values. */
type Keys = [string, readonly (string | undefined)[]][];

const known = <Value extends string>(values: string[], allowed: readonly Value[]): Value[] =>
  allowed.filter((value) => values.includes(value));

const flag = (isOn: boolean): string[] => (isOn ? ['1'] : []);

/** An empty value tells an empty list from none. */
const listed = (values: readonly string[] | undefined): readonly string[] =>
  values?.length === 0 ? [''] : (values ?? []);

const readOpen = (keys: URLSearchParams): string[] | undefined =>
  keys.has('open') ? keys.getAll('open').filter(Boolean) : undefined;

/** `view=map` takes the key that names a root's lens. */
const isOfMap = (keys: URLSearchParams): boolean => keys.get('view') === 'map';

function readLens(keys: URLSearchParams): Lens {
  const addresses = keys.getAll('at');
  const [first, second] = addresses;
  const kind = keys.get(isOfMap(keys) ? 'lens' : 'view');
  if (kind === 'focus' && first) {
    const [direction = 'both'] = known(keys.getAll('direction'), FOCUS_DIRECTIONS);
    const depth = keys.get('depth') ?? '';
    return { kind, address: first, direction, depth: /^\d{1,4}$/.test(depth) ? Number(depth) : 1 };
  }
  if (kind === 'route' && first && second) return { kind, from: first, to: second };
  if (kind === 'cycle' && first) return { kind, addresses };
  if (isOfMap(keys)) return kind === 'module' && first ? { kind, folder: first } : { kind: 'all' };
  // The parts have keys of their own.
  if (kind === 'carve') return { kind, members: [] };
  if (kind === 'split') return { kind, parts: [] };
  return { kind: kind === 'changes' ? kind : 'all' };
}

function lensKeys(lens: Lens): Record<string, readonly string[]> {
  if (lens.kind === 'focus') return { at: [lens.address], direction: [lens.direction], depth: [String(lens.depth)] };
  if (lens.kind === 'route') return { at: [lens.from, lens.to] };
  if (lens.kind === 'module') return { at: [lens.folder] };
  return lens.kind === 'cycle' ? { at: lens.addresses } : {};
}

const readView = (keys: URLSearchParams): ViewSettings => ({
  form: keys.get('form') === 'matrix' ? 'matrix' : 'graph',
  lens: readLens(keys),
  grouping: known<Grouping>(keys.getAll('group'), isOfMap(keys) ? MAP_GROUPINGS : GROUPINGS)[0] ?? 'auto',
  open: readOpen(keys),
  referrers: keys.has('referrers'),
  hiddenEdges: known(keys.getAll('hideEdge'), Object.keys(ARROW_KINDS) as ArrowKind[]),
  hiddenKinds: known(keys.getAll('hideKind'), FILTERED_KINDS),
  hiddenProviders: keys.getAll('hideProvider'),
  patterns: keys.get('only') ?? '',
  hideOff: keys.has('hideOff'),
  environment: (isOfMap(keys) && keys.get('environment')) || undefined,
});

const viewKeys = (view: ViewSettings, lensKey: 'view' | 'lens'): Keys =>
  Object.entries({
    [lensKey]: view.lens.kind === 'all' ? [] : [view.lens.kind],
    ...lensKeys(view.lens),
    form: view.form === 'graph' ? [] : [view.form],
    group: view.grouping === 'auto' ? [] : [view.grouping],
    open: listed(view.open),
    referrers: flag(view.referrers),
    hideEdge: view.hiddenEdges,
    hideKind: view.hiddenKinds,
    hideProvider: view.hiddenProviders,
    only: [view.patterns || undefined],
    hideOff: flag(view.hideOff),
  });

const keyFor = (key: string, name: string): string => (name === '' ? key : `${key}.${name}`);

function readParts(keys: URLSearchParams): PartChange[] {
  const names = new Set([...keys.keys()].filter((key) => /^carve($|\..)/s.test(key)));
  return [...names].map((key) => {
    const name = key.slice('carve.'.length);
    return {
      name,
      patterns: keys.getAll(key).filter(Boolean),
      mode: keys.get(keyFor('mode', name)) === 'release' ? 'release' : 'split',
      folder: keys.get(keyFor('folder', name)) || undefined,
      isPinned: keys.has(keyFor('pin', name)),
      reason: keys.get(keyFor('reason', name)) || undefined,
    };
  });
}

const partKeys = ({ name, patterns, mode, folder, isPinned, reason }: DraftPart): Keys => [
  [keyFor('carve', name), listed(patterns)],
  [keyFor('mode', name), mode === 'split' ? [] : [mode]],
  [keyFor('folder', name), [folder || undefined]],
  [keyFor('pin', name), flag(isPinned)],
  [keyFor('reason', name), [reason]],
];

export function readFragment(fragment: string): PageLink {
  const keys = new URLSearchParams(fragment);
  const parts = readParts(keys);
  const [only] = parts;
  const isPreview = keys.has('preview') && parts.length === 1 && only?.name === '' && only.patterns.length > 0;
  return {
    folder: keys.get('for') || undefined,
    root: isOfMap(keys) ? MAP : keys.get('root')?.replace(/^\.\/(?=.)|\/$/g, '') || undefined,
    view: readView(keys),
    split: parts.length > 0 || keys.has('for') ? { parts, isPreview } : undefined,
    workspace: keys.get('workspace') || undefined,
    varFiles: keys.getAll('var-file'),
    ignore: keys.getAll('ignore'),
  };
}

function print(keys: Keys): string {
  const pairs = keys.flatMap(([key, values]) => values.flatMap((value) => (value === undefined ? [] : [[key, value]])));
  return String(new URLSearchParams(pairs)).replaceAll('%2F', '/');
}

/** A preview over kept parts is left out, so that a reload finds the parts. */
function rootKeys(root: string, { parts, preview, inputs, view }: RootWork): Keys {
  if (root === MAP) return [['view', ['map']], ['environment', [view.environment]], ...viewKeys(view, 'lens')];
  const isPreview = preview !== undefined && parts.length === 0;
  return [
    ['root', [root || undefined]],
    ...(isPreview ? [preview] : parts).flatMap(partKeys),
    ['preview', flag(isPreview)],
    ['workspace', [inputs.workspace]],
    ['var-file', inputs.varFiles],
    ...viewKeys(view, 'view'),
  ];
}

export const rootFragment = (root: string, work: RootWork): string => print(rootKeys(root, work));

export function fragmentOf(state: PageState): string {
  return print([...rootKeys(state.root, workOf(state)), ['ignore', state.ignore], ['for', [state.folder]]]);
}
