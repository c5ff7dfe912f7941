// What an exported picture says of itself, for a reader who has not seen the page.
import { lensTitle } from '../../lib/lens-title';
import { isFiltered } from '../../lib/view-options';
import { isStep } from '../../view/scene/reach';
import type { Scene } from '../../view/scene/scene';

export interface Heading {
  title: string;
  /** Which view it is, and what that found. */
  lines: string[];
  /** How to read it. */
  key: string;
}

export function headingOf(title: string, { setting, top }: Scene, form?: string): Heading {
  const { request, diagram, changes, caption } = setting;
  const { lens, grouping, referrers, patterns, hiddenEdges } = request;
  const { key, noun } = diagram;
  const shown = top.children?.flatMap(({ nodes }) => nodes.filter((node) => isStep(diagram, node))) ?? [];
  const facts = [
    form,
    // With changes it also holds what is gone, so a count would mislead.
    lens.kind === 'all' ? !changes && diagram.tally(shown) : lensTitle(lens, noun === 'map'),
    grouping !== 'auto' && `Grouped by ${grouping}`,
    referrers && 'With locals and data sources',
    (isFiltered(request) || hiddenEdges.length > 0) && (patterns ? `Filtered to ${patterns}` : 'Filtered'),
    changes && `Marked: changes ${changes.meaning.toLowerCase()}`,
  ];
  return { title, key, lines: [facts.filter(Boolean).join(' · '), caption].filter((line) => line && line !== key) };
}
