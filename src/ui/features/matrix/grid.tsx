// The table itself. Only the rows and columns in sight are elements, and of those only the cells with a number.
import { defaultRangeExtractor, useVirtualizer, type Virtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, type RefObject, useEffect, useMemo, useRef, useState } from 'react';
import { UNMARKED } from '../../../worker/drawing/marks';
import {
  backdropShapes,
  describeCell,
  headingWidth,
  MATRIX_KEY,
  type MatrixSizes,
  nameWidth,
} from '../../../worker/drawing/matrix';
import { groupBy } from '../../../worker/lib/group-by';
import type { Matrix } from '../../../worker/protocol/matrix';
import type { Size } from '../../../worker/protocol/picture';
import { carveBox, clearSelection, selectBox, toggleBox } from '../../canvas/actions';
import type { Look } from '../../canvas/elements';
import { Shapes } from '../../canvas/shapes';
import { useCarveKey } from '../../canvas/use-keys';
import { useReveal } from '../../canvas/use-reveal';
import { useShortcut } from '../../kit/shortcuts';
import { type Cursor, moved } from './cursor';
import styles from './matrix.module.css';
import { Cell, ColumnHeading, elementId, RowHeading, selectCell } from './parts';

const LABEL =
  'Dependency matrix. Each row reads the columns where it has a number. Arrow keys go from number to number, and Enter lists the references.';
/** Badges come and go with a click, and must not move the table. */
const ROOM_FOR_BADGES = 36;
const SCROLLBAR = 12;
const LEAST_LEFT = 190;
const LEAST_CELL = 22;

const within = (least: number, wanted: number, most: number): number =>
  Math.floor(Math.max(least, Math.min(most, wanted)));

function sizesFor({ rows }: Matrix, { width, height }: Size): MatrixSizes {
  const widest = Math.max(...rows.map((row) => headingWidth(row, UNMARKED)));
  // Long names give way if all columns then fit.
  const spare = width - SCROLLBAR - rows.length * LEAST_CELL;
  const left = within(LEAST_LEFT, widest + ROOM_FOR_BADGES, spare >= LEAST_LEFT ? spare : Math.min(380, width * 0.36));
  const top = within(110, Math.max(...rows.map(nameWidth)) + 12, 160);
  return {
    left,
    top,
    cell: within(LEAST_CELL, Math.min(width - left - SCROLLBAR, height - top - 1) / rows.length, 30),
  };
}

type Axis = Virtualizer<HTMLDivElement, Element>;

/** `kept` has the cursor, which aria-activedescendant names wherever the table is scrolled to. */
function useAxis(
  scroller: RefObject<HTMLDivElement | null>,
  options: { horizontal: boolean; count: number; cell: number; heading: number; kept: number },
): Axis {
  const { horizontal, count, cell, heading, kept } = options;
  return useVirtualizer({
    horizontal,
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => cell,
    // Another key makes it forget the sizes that it knows.
    getItemKey: useMemo(() => (at: number) => `${cell} ${at}`, [cell]),
    paddingStart: heading,
    scrollPaddingStart: heading + cell,
    scrollPaddingEnd: cell,
    overscan: 6,
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), kept])].sort((one, other) => one - other),
  });
}

/** A row and a column. A heading stands for both of its own. */
interface Crossing {
  row: number;
  column: number;
}

function Bands({ at, sizes, className }: { at?: Crossing; sizes: MatrixSizes; className?: string }): ReactNode {
  if (!at) return null;
  const { left, top, cell } = sizes;
  return (
    <>
      <div className={className} style={{ inset: `${top + at.row * cell}px 0 auto`, height: cell }} />
      <div className={className} style={{ inset: `0 auto 0 ${left + at.column * cell}px`, width: cell }} />
    </>
  );
}

interface GridProps {
  matrix: Matrix;
  look: Look;
  room: Size;
  isBusy: boolean;
}

export function Grid({ matrix, look: { marks, selected }, room, isBusy }: GridProps): ReactNode {
  const { rows, cells } = matrix;
  const sizes = useMemo(() => sizesFor(matrix, room), [matrix, room]);
  const { left, top, cell: size } = sizes;
  const side = rows.length * size;
  const cellsByRow = useMemo(() => groupBy(cells, ({ row }) => row), [cells]);
  const backdrop = useMemo(() => <Shapes shapes={backdropShapes(matrix, size)} />, [matrix, size]);
  const cursors = useMemo(
    () =>
      new Map<string | undefined, Cursor>([
        ...rows.map(({ id }, row) => [id, { row }] as const),
        ...cells.map((cell) => [cell.id, { row: cell.row, cell }] as const),
      ]),
    [rows, cells],
  );

  // By id, so that they stay on their row when groups open. The cursor returns to each new selection.
  const [moves, setMoves] = useState<{ id?: string; selected?: string }>({});
  const [pointed, setPointed] = useState<string>();
  const cursor = cursors.get(moves.selected === selected || !selected ? moves.id : selected) ?? { row: 0 };
  const crossingOf = (id: string | undefined): Crossing | undefined => {
    const at = cursors.get(id);
    return at && { row: at.row, column: at.cell?.column ?? at.row };
  };
  const [chosen, near] = [crossingOf(selected), crossingOf(pointed)];

  const scroller = useRef<HTMLDivElement>(null);
  const both = { count: rows.length, cell: size };
  const down = useAxis(scroller, { ...both, horizontal: false, heading: top, kept: cursor.row });
  const across = useAxis(scroller, { ...both, horizontal: true, heading: left, kept: cursor.cell?.column ?? 0 });
  const columns = across.getVirtualItems().map(({ index }) => index);
  const inSight = new Set(columns);

  useReveal(isBusy, ({ id }) => down.scrollToIndex(cursors.get(id)?.row ?? 0));
  useCarveKey();
  useShortcut({ keys: ['←', '↑', '↓', '→'], label: 'In the matrix: go to the next number', group: 'Explore' });
  useShortcut({ keys: ['enter'], label: 'In the matrix: list the references, or open the group', group: 'Explore' });
  useKeptPlace(scroller, matrix, size);
  // The graph that had the focus has just gone.
  useEffect(() => {
    if (document.activeElement === document.body) scroller.current?.focus({ preventScroll: true });
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    const row = rows[cursor.row];
    if (!row || event.altKey || event.ctrlKey || event.metaKey) return;
    // The first key shows where the cursor is.
    const isNew = !moves.id && !chosen;
    const asked = moved(matrix, cursor, event.key);
    const next = asked && isNew ? cursor : asked;
    const nextRow = next && rows[next.row];
    if (next && nextRow) {
      const { id } = next.cell ?? nextRow;
      setMoves({ id, selected });
      setPointed(next.cell?.id);
      down.scrollToIndex(next.row);
      if (next.cell) across.scrollToIndex(next.cell.column);
      else selectBox(nextRow);
    } else if ((event.key === 'Enter' || event.key === ' ') && cursor.cell) selectCell(matrix, cursor.cell);
    else if (event.key === 'Enter') toggleBox(row);
    else if (event.key === ' ') carveBox(row);
    else if (event.key === 'Escape') clearSelection();
    else return;
    event.preventDefault();
  }

  const said = cursors.get(pointed) ?? cursors.get(selected);
  const stateOf = (at: number, axis: keyof Crossing): 'chosen' | 'near' | undefined =>
    chosen?.[axis] === at ? 'chosen' : near?.[axis] === at ? 'near' : undefined;
  return (
    <div
      ref={scroller}
      className={styles.scroller}
      role="treegrid"
      aria-label={LABEL}
      aria-rowcount={rows.length + 1}
      aria-colcount={rows.length + 1}
      aria-activedescendant={elementId(cursor.row, cursor.cell?.column)}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onPointerOver={({ target }) => setPointed((target as Element).closest<HTMLElement>('[data-id]')?.dataset.id)}
      onPointerLeave={() => setPointed(undefined)}
    >
      <div className={styles.sheet} style={{ width: left + side + 1, height: top + side + 1 }}>
        <div aria-hidden>
          <svg className={styles.backdrop} style={{ left, top }} width={side} height={side} aria-hidden="true">
            {backdrop}
          </svg>
          <Bands at={near} sizes={sizes} className={styles.nearBand} />
          <Bands at={chosen} sizes={sizes} className={styles.chosenBand} />
        </div>
        {/* biome-ignore lint/a11y/useSemanticElements lint/a11y/useFocusableInteractive: a table cannot leave out cells */}
        <div role="row" aria-rowindex={1} className={styles.columns} style={{ height: top }}>
          {/* biome-ignore lint/a11y/useSemanticElements lint/a11y/useFocusableInteractive: as above */}
          <div
            role="columnheader"
            aria-colindex={1}
            aria-label="Reader"
            className={styles.corner}
            style={{ width: left }}
          >
            <p aria-hidden>
              {said?.cell ? describeCell(matrix, said.cell, marks.arrows.get(said.cell.id) ?? UNMARKED) : MATRIX_KEY}
            </p>
          </div>
          {columns.map((at) => {
            const row = rows[at];
            const mark = marks.boxes.get(row?.id ?? '') ?? UNMARKED;
            return row && <ColumnHeading key={row.id} {...{ row, mark, sizes }} state={stateOf(at, 'column')} />;
          })}
        </div>
        {down.getVirtualItems().map(({ index }) => {
          const row = rows[index];
          if (!row) return null;
          const isHere = cursor.row === index;
          return (
            // biome-ignore lint/a11y/useSemanticElements lint/a11y/useFocusableInteractive: as above
            <div
              key={row.id}
              role="row"
              aria-rowindex={index + 2}
              aria-level={row.depth + 1}
              aria-expanded={row.expandable ? row.shape === 'frame' : undefined}
              aria-selected={selected === row.id}
              className={styles.row}
              style={{ top: top + index * size, height: size }}
            >
              <RowHeading
                {...{ row, sizes }}
                mark={marks.boxes.get(row.id) ?? UNMARKED}
                state={stateOf(index, 'row')}
                hasCursor={isHere && !cursor.cell}
              />
              <svg role="none" className={styles.cells} style={{ left, width: side }}>
                {cellsByRow
                  .get(index)
                  ?.filter(({ column }) => inSight.has(column))
                  .map((cell) => (
                    <Cell
                      key={cell.id}
                      {...{ matrix, cell, sizes }}
                      mark={marks.arrows.get(cell.id) ?? UNMARKED}
                      isSelected={selected === cell.id}
                      hasCursor={cursor.cell === cell}
                    />
                  ))}
              </svg>
            </div>
          );
        })}
      </div>
    </div>
  );
}

/** A group that opens or closes stays where it was on screen. Any other matrix is shown from its start. */
function useKeptPlace(scroller: RefObject<HTMLDivElement | null>, matrix: Matrix, size: number): void {
  const last = useRef({ matrix, size });
  useEffect(() => {
    const before = last.current;
    last.current = { matrix, size };
    if (before.matrix === matrix) return;
    const were = new Map(before.matrix.rows.map((row) => [row.id, row]));
    const toggled = matrix.rows.find(({ id, shape }) => (were.get(id) ?? { shape }).shape !== shape);
    const was = toggled && were.get(toggled.id);
    if (toggled && was) scroller.current?.scrollBy(0, toggled.y * size - was.y * before.size);
    else if (!matrix.rows.some(({ id }) => were.has(id))) scroller.current?.scrollTo(0, 0);
  }, [scroller, matrix, size]);
}
