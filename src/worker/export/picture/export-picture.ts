import type { PictureExport, ViewRequest } from '../../protocol/view';
import { markCarve } from '../../view/marks';
import { countInstances } from '../../view/queries';
import type { Instances } from '../../view/scene/filter';
import { drawView, type Source } from '../../view/view';
import { drawWhole, wholeScene } from '../../view/whole';
import { dotOf, mermaidOf } from './diagrams';
import { svgOf } from './svg';

interface Order extends Omit<PictureExport, 'carve'> {
  title: string;
  /** The addresses of the carve's blocks. */
  members: string[];
  evaluate(): Promise<Instances>;
}

export async function exportPicture(
  source: Source,
  request: ViewRequest,
  { format, extent, title, members, evaluate }: Order,
): Promise<string> {
  if (format === 'svg') {
    const { scene, picture } = (extent === 'root' ? drawWhole : drawView)(source, request);
    const counts = await countInstances(scene, await evaluate());
    return svgOf({ title, picture, counts, marks: markCarve(scene, members) });
  }
  const scene = extent === 'root' ? wholeScene(source, request) : drawView(source, request).scene;
  const marks = markCarve(scene, members);
  return format === 'dot' ? dotOf(title, scene, marks) : mermaidOf(scene, marks);
}
