import { marksOf } from '../../drawing/marks';
import { MATRIX_KEY } from '../../drawing/matrix';
import { paletteOf } from '../../drawing/palette';
import { counted } from '../../lib/wording';
import type { Layer } from '../../protocol/picture';
import type { ExportedPicture, PictureExport, ViewRequest } from '../../protocol/view';
import { matrixOf } from '../../view/matrix/matrix';
import { layersOf } from '../../view/picture';
import type { DiagramSource, Scene } from '../../view/scene/scene';
import { drawView } from '../../view/view';
import { boundedScenes, countClosed, countWholeTies, drawWhole, wholeScene } from '../../view/whole';
import { checkDotSize } from '../limits';
import { dotOf } from './dot';
import { graphDrawing } from './graph-svg';
import { headingOf } from './heading';
import { matrixDrawing } from './matrix-svg';
import { beyondMermaid, mermaidOf } from './mermaid';
import { svgOf } from './svg';

interface Order extends Omit<PictureExport, 'parts'> {
  title: string;
  /** Those that a picture does not come with. */
  layersOver(scene: Scene): Promise<Layer[]>;
}

/** A larger table is more than a page can be zoomed to. */
const MOST_ROWS = 400;

function closedBecause(scene: Scene, reason: string): string | undefined {
  const closed = countClosed(scene);
  if (closed === 0) return undefined;
  const whole = `The whole ${scene.setting.diagram.noun} is ${reason}`;
  return `${whole}, so it has ${counted(closed, 'closed group')}. Export a view of one, or DOT for all of it.`;
}

export async function exportPicture(
  source: DiagramSource,
  request: ViewRequest,
  order: Order,
): Promise<ExportedPicture> {
  const { format, chosenTitle: title = order.title, layersOver, theme = 'light' } = order;
  const isWhole = order.extent === 'root';
  const marksFor = async (scene: Scene): Promise<ReturnType<typeof marksOf>> =>
    marksOf([...layersOf(scene), ...(await layersOver(scene))]);
  const colour = paletteOf(theme);
  if (format === 'svg' && order.form === 'matrix' && !source.stairs) {
    const scene = isWhole
      ? await fittingScene(source, request, async ({ figures }) => figures.length <= MOST_ROWS)
      : drawView(source, request).scene;
    const drawing = matrixDrawing(matrixOf(scene), scene.setting.notes, await marksFor(scene), colour);
    const text = svgOf({ ...headingOf(title, scene, 'Dependency matrix'), key: MATRIX_KEY }, drawing, colour);
    return { text, caveat: isWhole ? closedBecause(scene, 'too large for one matrix') : undefined };
  }
  if (format === 'svg') {
    const { scene, picture } = (isWhole ? drawWhole : drawView)(source, request);
    const text = svgOf(headingOf(title, scene), graphDrawing(picture, await marksFor(scene), colour), colour);
    return { text, caveat: isWhole ? closedBecause(scene, 'too large for one picture') : undefined };
  }
  if (format === 'dot') {
    if (isWhole) checkDotSize(countWholeTies(source, request));
    const scene = isWhole ? wholeScene(source, request) : drawView(source, request).scene;
    return { text: dotOf(headingOf(title, scene), scene, await marksFor(scene), colour) };
  }
  const write = async (scene: Scene): Promise<string> => mermaidOf(scene, await marksFor(scene), order.chosenTitle);
  const fits = async (scene: Scene): Promise<boolean> => !beyondMermaid(scene, await write(scene));
  const scene = isWhole ? await fittingScene(source, request, fits) : drawView(source, request).scene;
  const text = await write(scene);
  const closed = isWhole ? closedBecause(scene, 'more than Mermaid draws') : undefined;
  return { text, caveat: beyondMermaid(scene, text) ?? closed };
}

/** The most detailed scene that `fits`, or else the one with every group closed. */
async function fittingScene(
  source: DiagramSource,
  request: ViewRequest,
  fits: (scene: Scene) => Promise<boolean>,
): Promise<Scene> {
  let last: Scene | undefined;
  for (last of boundedScenes(source, request)) if (await fits(last)) break;
  return last as Scene;
}
