// Small signs as path data on a grid of 16, and the icon of each kind of box.
import {
  ArrowRightFromLine,
  Box,
  Braces,
  FileText,
  Folder,
  type IconNode,
  Layers,
  ListChecks,
  Package,
  Plug,
  Search,
  SquareSquare,
  Timer,
  Variable,
  Zap,
} from 'lucide';
import type { BoxKind, GroupBasis, TreeItem } from '../protocol/view';
import { CATEGORIES } from './categories';

export const GLYPHS = {
  open: 'M4.5 6.5L8 10l3.5-3.5',
  close: 'M4.5 10L8 6.5l3.5 3.5',
  check: 'M3 8.5l3.5 3.5L13 4.5',
  cycle: 'M13.5 8A5.5 5.5 0 1 1 11.8 4M12.5 1v3.5H9',
  hidden: 'M2 13L13 3M8 3h5v5',
};

const KINDS: Record<BoxKind, IconNode> = {
  resource: Box,
  module: Package,
  data: Search,
  ephemeral: Timer,
  action: Zap,
  local: Braces,
  variable: Variable,
  output: ArrowRightFromLine,
  provider: Plug,
  check: ListChecks,
  expansion: Layers,
  root: Layers,
  unit: SquareSquare,
};

const GROUPS: Partial<Record<GroupBasis, IconNode>> = {
  file: FileText,
  provider: Plug,
  call: Package,
  roots: Layers,
  lookups: Search,
};

export type Depicted = Pick<TreeItem, 'kind' | 'basis' | 'purpose'> & { label?: string };

/** The same on the canvas and in every list. */
export function iconOf({ kind, basis, purpose, label }: Depicted): IconNode {
  if (basis === 'kind' && label === 'Outputs') return KINDS.output;
  if (purpose) return CATEGORIES[purpose.category].icon;
  return kind === 'group' ? ((basis && GROUPS[basis]) ?? Folder) : KINDS[kind];
}
