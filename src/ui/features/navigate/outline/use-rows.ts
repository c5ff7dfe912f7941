// The outline's open part as a flat list. Each level is fetched when it is first opened.
import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { keyOf } from '../../../../worker/lib/key-of';
import type { OutlineRequest, TreeItem } from '../../../../worker/protocol/view';
import { showError } from '../../../kit/toast';
import { askRoot, useProject } from '../../../state/project';
import { useQuery, useRequest } from '../../../state/query';
import { setGroupOpen, useOpenGroups, useView } from '../../../state/view';

const TOP = '';

export interface TreeRow {
  item: TreeItem;
  /** From 1. */
  level: number;
  /** Among its siblings, from 1. */
  position: number;
  siblings: number;
  isOpen: boolean;
}

type Levels = ReadonlyMap<string, TreeItem[]>;

/** `missing` are the open items whose children are not known yet. */
function flatten(levels: Levels, open: ReadonlySet<string>): { rows: TreeRow[]; missing: string[] } {
  const rows: TreeRow[] = [];
  const missing: string[] = [];
  // As deep as modules nest, which has a limit.
  const add = (id: string, level: number): void => {
    const items = levels.get(id);
    if (!items) missing.push(id);
    items?.forEach((item, index) => {
      const isOpen = item.expandable && open.has(item.id);
      rows.push({ item, level, position: index + 1, siblings: items.length, isOpen });
      if (isOpen) add(item.id, level + 1);
    });
  };
  add(TOP, 1);
  return { rows, missing };
}

/** What is open: whatever changed last, on the canvas or here. The way to `selected` opens by itself. */
function useOpenItems(options: OutlineRequest, selected: string | undefined) {
  const onCanvas = useOpenGroups();
  // A focus or a route has groups of its own, while the outline always holds the whole root.
  const isWhole = useView(({ drawn }) => drawn?.request.lens.kind === 'all');
  const [open, setOpen] = useState(onCanvas);
  const lastSeen = useRef(onCanvas);
  useEffect(() => {
    const seen = lastSeen.current;
    if (!isWhole || seen === onCanvas) return;
    lastSeen.current = onCanvas;
    const opened = [...onCanvas].filter((id) => !seen.has(id));
    setOpen((before) => new Set([...before, ...opened].filter((id) => onCanvas.has(id) || !seen.has(id))));
  }, [isWhole, onCanvas]);

  const { data: path } = useQuery('treePath', selected === undefined ? null : [options, selected]);
  useEffect(() => {
    const holders = path?.slice(0, -1).map(({ id }) => id) ?? [];
    setOpen((before) => (holders.every((id) => before.has(id)) ? before : new Set([...before, ...holders])));
  }, [path]);

  const setItemOpen = useCallback(
    (id: string, isOpen: boolean): void => {
      setOpen((before) => new Set(isOpen ? [...before, id] : [...before].filter((each) => each !== id)));
      if (isWhole) setGroupOpen(id, isOpen);
    },
    [isWhole],
  );
  return { open, setItemOpen };
}

const NO_LEVELS: Levels = new Map();

export function useRows(
  options: OutlineRequest,
  selected: string | undefined,
): { rows: TreeRow[]; isLoaded: boolean; setItemOpen(id: string, isOpen: boolean): void } {
  const { open, setItemOpen } = useOpenItems(options, selected);
  const request = keyOf(useRequest('treeChildren'));
  const revision = useProject(({ isDrawn }) => (isDrawn ? request : undefined));
  const version = `${revision} ${keyOf(options)}`;
  const [known, setKnown] = useState({ version, levels: NO_LEVELS });
  const { rows, missing } = useMemo(() => flatten(known.levels, open), [known, open]);
  const isStale = known.version !== version;
  const latest = useRef(0);

  useEffect(() => {
    // The rows of an earlier version stay until their successors are all here.
    const wanted = isStale ? [TOP, ...open] : missing;
    const ticket = ++latest.current;
    if (revision === undefined || wanted.length === 0) return;
    const ask = async (id: string): Promise<[string, TreeItem[]]> => [
      id,
      await askRoot('treeChildren', options, id === TOP ? undefined : id),
    ];
    Promise.all(wanted.map(ask)).then((answers) => {
      if (ticket !== latest.current) return;
      setKnown(({ levels }) => ({ version, levels: new Map(isStale ? answers : [...levels, ...answers]) }));
    }, showError);
  }, [revision, options, version, isStale, missing, open]);

  return { rows, isLoaded: known.levels.has(TOP), setItemOpen };
}
