// biome-ignore-all lint/a11y/useSemanticElements: a table cannot leave out its empty cells
// biome-ignore-all lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the grid has the focus and the keys
import { type MouseEvent, memo, type ReactNode } from 'react';
import {
  cellShapes,
  columnHeadingShapes,
  describeCell,
  type MatrixSizes,
  rowHeadingShapes,
  toggleEnd,
} from '../../../worker/drawing/matrix';
import type { Matrix, MatrixCell, MatrixRow } from '../../../worker/protocol/matrix';
import type { ArrowMark, BoxMark } from '../../../worker/protocol/picture';
import { carveBox, selectArrow, selectBox, toggleBox } from '../../canvas/actions';
import { factsOf } from '../../canvas/hint';
import { dataAttributes, Shapes } from '../../canvas/shapes';
import { watchDrag } from '../../state/drag';
import { workNow } from '../../state/store';
import { useView } from '../../state/view';
import styles from './matrix.module.css';

export const elementId = (row: number, column?: number): string => `matrix-${row}-${column ?? 'heading'}`;

export function selectCell({ rows }: Matrix, { row, column }: MatrixCell): void {
  const { drawn } = useView.getState();
  const [from, to] = [rows[row], rows[column]];
  if (drawn && from && to) selectArrow({ from: from.id, to: to.id }, drawn);
}

interface HeadingProps {
  row: MatrixRow;
  mark: BoxMark;
  sizes: MatrixSizes;
  state: 'chosen' | 'near' | undefined;
}

const nameOf = ({ address, label }: MatrixRow): string => address ?? label;

/** The same clicks as on a box of the canvas. */
function click(row: MatrixRow, event: MouseEvent, isOnToggle = false): void {
  if (event.shiftKey || event.ctrlKey || event.metaKey) carveBox(row);
  else if (isOnToggle) {
    if (event.detail < 2) toggleBox(row);
  } else if (event.detail === 2) toggleBox(row);
  else selectBox(row);
}

export const RowHeading = memo(function RowHeading(props: HeadingProps & { hasCursor: boolean }): ReactNode {
  const { row, mark, sizes, state, hasCursor } = props;
  const facts = [nameOf(row), ...factsOf(row, mark)];
  const isOnToggle = ({ clientX, currentTarget }: MouseEvent): boolean =>
    row.expandable && clientX - currentTarget.getBoundingClientRect().left < toggleEnd(row);
  return (
    <div
      id={elementId(row.y)}
      role="rowheader"
      aria-colindex={1}
      aria-label={facts.join('. ')}
      title={facts.join('\n')}
      className={styles.rowHeading}
      style={{ width: sizes.left }}
      data-id={row.id}
      data-state={state}
      data-cursor={hasCursor}
      {...dataAttributes(mark.tags)}
      onClick={(event) => click(row, event, isOnToggle(event))}
      onPointerDown={(event) => workNow().parts.length > 0 && watchDrag(event, row)}
    >
      <svg aria-hidden="true">
        <Shapes shapes={rowHeadingShapes(row, mark, sizes)} />
      </svg>
    </div>
  );
});

export const ColumnHeading = memo(function ColumnHeading({ row, mark, sizes, state }: HeadingProps): ReactNode {
  return (
    <div
      role="columnheader"
      aria-colindex={row.x + 2}
      aria-label={nameOf(row)}
      title={nameOf(row)}
      className={styles.columnHeading}
      style={{ left: sizes.left + row.x * sizes.cell, width: sizes.cell }}
      data-id={row.id}
      data-state={state}
      onClick={(event) => click(row, event)}
    >
      <svg aria-hidden="true">
        <Shapes shapes={columnHeadingShapes(row, mark, sizes)} />
      </svg>
    </div>
  );
});

interface CellProps {
  matrix: Matrix;
  cell: MatrixCell;
  mark: ArrowMark;
  sizes: MatrixSizes;
  isSelected: boolean;
  hasCursor: boolean;
}

/** The cells of a row share one `svg`: one each would make scrolling twice as slow. */
export const Cell = memo(function Cell({ matrix, cell, mark, sizes, isSelected, hasCursor }: CellProps): ReactNode {
  return (
    <g
      id={elementId(cell.row, cell.column)}
      role="gridcell"
      aria-colindex={cell.column + 2}
      aria-label={describeCell(matrix, cell, mark)}
      aria-selected={isSelected}
      className={styles.cell}
      data-id={cell.id}
      data-cursor={hasCursor}
      {...dataAttributes(mark.tags)}
      onClick={() => selectCell(matrix, cell)}
    >
      <Shapes shapes={cellShapes(cell, mark, sizes.cell, { x: cell.column * sizes.cell, y: 0 })} />
      {(isSelected || hasCursor) && (
        <rect className={styles.ring} x={cell.column * sizes.cell} width={sizes.cell} height={sizes.cell} rx={4} />
      )}
    </g>
  );
});
