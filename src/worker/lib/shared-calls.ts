import type { SharedCalls } from '../protocol/api';

/** As a record, so that the compiler misses none. */
const NAMES: Record<keyof SharedCalls, true> = {
  drawView: true,
  drawMatrix: true,
  listRoutes: true,
  locateInView: true,
  edgeContents: true,
  treeChildren: true,
  treePath: true,
  exportPicture: true,
  searchRoot: true,
  sourceText: true,
  exportedRoot: true,
};

export const SHARED_CALLS: readonly string[] = Object.keys(NAMES);
