// Holds pictures of seeded random roots against the graph's own edges, and against plain geometry.
import { describe, expect, it } from 'vitest';
import { rootDiagram } from '../../src/worker/diagrams/root/root';
import { partsLayer } from '../../src/worker/view/layers/parts';
import { drawView } from '../../src/worker/view/view';
import { drawWhole } from '../../src/worker/view/whole';
import { allEdges } from '../support/edges';
import { open } from '../support/projects';
import { seeded } from '../support/random';
import { faultsOf } from './geometry';
import { boxAt, randomRoot, request, tagged, times } from './support';

const SEEDS = times(8, (at) => at + 1);
const unique = (texts) => [...new Set(texts)].sort();

/** Some groups open, at random. */
function partlyOpen(graph, seed, changes) {
  const next = seeded(seed);
  const groups = drawWhole({ diagram: rootDiagram(graph) }, request(changes)).picture.open;
  return drawView({ diagram: rootDiagram(graph) }, request({ ...changes, open: groups.filter(() => next(3) > 0) }));
}

describe.each(SEEDS)('random root %i', async (seed) => {
  const { graph } = await open(randomRoot(seed, 30 + seed * 8));
  const members = graph.blocks.filter((_, at) => at % 5 === seed % 5).map(({ address }) => address);
  const byFile = () =>
    drawView(
      { diagram: rootDiagram(graph) },
      request({ open: times(6, (at) => `/file:f${at}.tf`).filter((_, at) => at % 2) }),
    );

  function boxOfBlock({ picture }, node) {
    const holders = picture.boxes.filter(({ shape, blocks }) => shape !== 'frame' && blocks.includes(node.address));
    return (holders[0] ?? picture.boxes.find(({ id }) => id === node.address || id === '/kind:Outputs')).id;
  }

  it('draws exactly the edges of the graph, gathered by group', () => {
    const view = byFile();
    const expected = allEdges(graph)
      .map(({ from, to }) => [boxOfBlock(view, from), boxOfBlock(view, to)])
      .filter(([from, to]) => from !== to);
    expect(view.picture.arrows.map(({ id }) => id).sort()).toEqual(unique(expected.map((ends) => ends.join('\n'))));
  });

  it('marks exactly the edges that a carve cuts', () => {
    const view = byFile();
    const cut = (inside, outside) =>
      unique(
        allEdges(graph)
          .filter((edge) => members.includes(edge[inside].address) && !members.includes(edge[outside].address))
          .map(({ from, to }) => [boxOfBlock(view, from), boxOfBlock(view, to)])
          .flatMap(([from, to]) => (from === to ? [] : `${from}\n${to}`)),
      );
    const marks = Object.entries(tagged(partsLayer(view.scene, [{ name: '', members }]).arrows, 'crossing'));
    const marked = (way) =>
      unique(marks.filter(([, crossing]) => crossing === way || crossing === 'both').map(([id]) => id));
    expect(marked('inbound')).toEqual(cut('to', 'from'));
    expect(marked('outbound')).toEqual(cut('from', 'to'));
  });

  it('keeps an edge between two blocks when their modules open', () => {
    const { scene } = drawWhole({ diagram: rootDiagram(graph) }, request());
    const drawn = new Set(
      scene.ties.map(({ from, to }) => `${from.item.node.top.address} ${to.item.node.top.address}`),
    );
    expect(
      allEdges(graph)
        .map(({ from, to }) => `${from.address} ${to.address}`)
        .filter((pair) => !drawn.has(pair)),
    ).toEqual([]);
  });

  it('marks, implies or counts each edge that it does not draw', () => {
    const { boxes, arrows } = partlyOpen(graph, seed).picture;
    const drawn = arrows.filter(({ quiet }) => !quiet);
    for (const { id, restsOn, impliedEdges, hiddenEdges } of boxes) {
      const reached = new Set([id]);
      for (const each of reached) for (const { from, to } of drawn) if (from === each) reached.add(to);
      const unmarked = arrows
        .filter(({ quiet, from }) => quiet && from === id)
        .filter(
          ({ to, kind }) =>
            kind === 'output' || !restsOn.some(({ label }) => label === boxAt({ boxes }, to).hub?.label),
        );
      const implied = unmarked.filter(({ to }) => reached.has(to)).length;
      expect({ impliedEdges, hiddenEdges }).toEqual({ impliedEdges: implied, hiddenEdges: unmarked.length - implied });
    }
  });

  it('overlaps no boxes, routes no edge through one, and joins only edges with a common end', () => {
    expect(faultsOf(partlyOpen(graph, seed, { referrers: seed % 2 === 0 }).picture)).toEqual([]);
    const lenses = [
      { kind: 'carve', members: members.slice(0, 1 + (seed % 3)) },
      { kind: 'carve', members },
      { kind: 'focus', address: members[1], direction: 'both', depth: 1 },
    ];
    for (const lens of lenses)
      expect(faultsOf(drawView({ diagram: rootDiagram(graph) }, request({ lens })).picture)).toEqual([]);
  });
});
