// A view as a table of who reads whom. The page and the SVG export both draw from this.
import type { ArrowKind, Box } from './picture';

/** Its rectangle is its square on the diagonal, counted in cells. That of a frame covers what it holds. */
export interface MatrixRow extends Box {
  /** How many frames are around it. */
  depth: number;
}

/** The row reads the column. */
export interface MatrixCell {
  /** That of the arrow between the two. */
  id: string;
  row: number;
  column: number;
  kind: ArrowKind;
  /** The references, or on the map the reads, that it stands for. */
  count: number;
  /** `closing` runs against the order: without such cells there would be no ring. */
  ring?: 'inside' | 'closing';
}

export interface Matrix {
  /** What is read comes before what reads it, and a frame before what it holds. The columns are the same. */
  rows: MatrixRow[];
  /** By row, then by column. */
  cells: MatrixCell[];
  /** Runs of rows that all read each other, directly or not. One may lie within another's group. */
  rings: { start: number; size: number }[];
  /** What a cell counts. */
  unit: string;
}
