// Where the arrow keys lead. A matrix is mostly empty, so they go from number to number.
import type { Matrix, MatrixCell } from '../../../worker/protocol/matrix';

/** On a row's heading unless it has a cell. */
export interface Cursor {
  row: number;
  cell?: MatrixCell;
}

const PAGE = 15;

/** Undefined for a key that does not move it. */
export function moved({ rows, cells }: Matrix, cursor: Cursor, key: string): Cursor | undefined {
  const { row, cell } = cursor;
  const across = cells.filter((each) => each.row === row);
  if (key === 'Home') return { row };
  if (key === 'End') return { row, cell: across.at(-1) };
  if (key === 'ArrowLeft') return { row, cell: cell && across[across.indexOf(cell) - 1] };
  if (key === 'ArrowRight') return { row, cell: across[cell ? across.indexOf(cell) + 1 : 0] ?? cell };
  const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -PAGE, PageDown: PAGE }[key];
  if (step === undefined) return undefined;
  const within = (at: number, count: number): number => Math.max(0, Math.min(count - 1, at));
  if (!cell) return { row: within(row + step, rows.length) };
  const down = cells.filter(({ column }) => column === cell.column);
  const next = down[within(down.indexOf(cell) + step, down.length)] ?? cell;
  return { row: next.row, cell: next };
}
