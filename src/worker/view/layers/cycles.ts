import { GLYPHS } from '../../drawing/glyphs';
import type { Badge, Layer } from '../../protocol/picture';
import type { Scene } from '../scene/scene';
import { layerOf } from './layer';

const BADGE: Badge = { text: '', glyph: GLYPHS.cycle, hue: 'danger', isSolid: true };

export function cyclesLayer(scene: Scene): Layer {
  const { inCycle, setting } = scene;
  const { cycleName = 'cycle' } = setting.diagram;
  const label = cycleName.replace(/^./, (first) => first.toUpperCase());
  return layerOf(scene, {
    box(figure) {
      if (!inCycle.has(figure) || figure.children) return undefined;
      const isSubject = figure.item.node && setting.subjects?.has(figure.item.node);
      return { hue: isSubject ? undefined : 'danger', topLeft: [BADGE], facts: [`In a dependency ${cycleName}`] };
    },
    arrow: (tie) =>
      tie.inCycle
        ? { hue: 'danger', isStrong: true, sign: { ...BADGE, isSolid: false }, words: [cycleName] }
        : undefined,
    legend: () => (inCycle.size > 0 ? [{ label, meaning: `Part of a dependency ${cycleName}`, badge: BADGE }] : []),
  });
}
