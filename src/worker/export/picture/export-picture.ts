import { marksOf } from '../../drawing/marks';
import { counted } from '../../lib/wording';
import type { Layer } from '../../protocol/picture';
import type { ExportedPicture, PictureExport, ViewRequest } from '../../protocol/view';
import { layersOf } from '../../view/picture';
import type { DiagramSource, Scene } from '../../view/scene/scene';
import { drawView } from '../../view/view';
import { boundedScenes, countClosed, countWholeTies, drawWhole, wholeScene } from '../../view/whole';
import { checkDotSize } from '../limits';
import { beyondMermaid, dotOf, mermaidOf } from './diagrams';
import { paletteOf } from './palette';
import { svgOf } from './svg';

interface Order extends Omit<PictureExport, 'parts'> {
  title: string;
  /** Those that a picture does not come with. */
  layersOver(scene: Scene): Promise<Layer[]>;
}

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
  if (format === 'svg') {
    const { scene, picture } = (isWhole ? drawWhole : drawView)(source, request);
    const text = svgOf({
      title,
      key: source.diagram.key,
      picture,
      marks: await marksFor(scene),
      colour: paletteOf(theme),
    });
    return { text, caveat: isWhole ? closedBecause(scene, 'too large for one picture') : undefined };
  }
  if (format === 'dot') {
    if (isWhole) checkDotSize(countWholeTies(source, request));
    const scene = isWhole ? wholeScene(source, request) : drawView(source, request).scene;
    return { text: dotOf(title, scene, await marksFor(scene)) };
  }
  const write = async (scene: Scene): Promise<string> => mermaidOf(scene, await marksFor(scene));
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
