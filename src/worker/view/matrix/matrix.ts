// Reads a scene as a table: a row and a column for each figure, and a cell for each tie, quiet or not.
import { groupBy } from '../../lib/group-by';
import type { Matrix, MatrixCell, MatrixRow } from '../../protocol/matrix';
import { describeFigure } from '../picture';
import { arrowId, type Figure, type Scene, siblingsOf, type Tie } from '../scene/scene';
import { orderLevel } from './order';

/** What the picture says in place of edges. */
const ALL_SHOWN = { hub: undefined, restsOn: [], impliedEdges: 0, hiddenEdges: 0 };

/** The children of a frame, as strong components in order. `ties` are those between them, at any depth. */
function componentsOf({ children = [] }: Figure, ties: readonly Tie[]): Figure[][] {
  const indexes = new Map(children.map((child, at) => [child, at]));
  const reads = children.map(() => new Map<number, number>());
  for (const tie of ties) {
    const [from = 0, to = 0] = siblingsOf(tie).map((end) => indexes.get(end));
    reads[from]?.set(to, (reads[from].get(to) ?? 0) + tie.weight);
  }
  return orderLevel(reads).map((members) => members.flatMap((at) => children[at] ?? []));
}

export function matrixOf(scene: Scene): Matrix {
  const { hintKind, linkName = 'reference' } = scene.setting.diagram;
  // A hint, or a tie that only the baseline has, makes no ring.
  const decides = ({ kind, now }: Tie): boolean => now && kind !== hintKind;
  const levels = groupBy(scene.ties.filter(decides), (tie) => siblingsOf(tie)[0].parent);
  const rows: MatrixRow[] = [];
  const rings: Matrix['rings'] = [];
  const places = new Map<Figure, { at: number; component: Figure[] }>();

  // As deep as the tree, which the limit on calls bounds.
  function addContents(frame: Figure): void {
    for (const component of componentsOf(frame, levels.get(frame) ?? [])) {
      const start = rows.length;
      for (const figure of component) {
        const at = rows.length;
        const square = { x: at, y: at, width: 1, height: 1 };
        const row = { ...describeFigure(figure, scene), ...square, ...ALL_SHOWN, depth: frame.depth };
        rows.push(row);
        places.set(figure, { at, component });
        if (figure.children) addContents(figure);
        row.width = row.height = rows.length - at;
      }
      if (component.length > 1) rings.push({ start, size: rows.length - start });
    }
  }
  addContents(scene.top);

  const cells = scene.ties.map((tie): MatrixCell => {
    const { from, to, kind } = tie;
    const [row = 0, column = 0] = [from, to].map((end) => places.get(end)?.at);
    const [one, other] = siblingsOf(tie).map((end) => places.get(end)?.component);
    const ring = one === other && decides(tie) ? (column > row ? 'closing' : 'inside') : undefined;
    return { id: arrowId(from, to), row, column, kind, count: tie.links, ring };
  });
  cells.sort((one, other) => one.row - other.row || one.column - other.column);
  return { rows, cells, rings, unit: linkName };
}
