import { describe, expect, it } from 'vitest';
import { findOnPath } from '../../scripts/find-programs.mjs';
import { COLOURS } from '../../src/worker/drawing/palette';
import { apiWith } from '../support/api';
import { run, scratchFolder } from '../support/engines';
import { projectOf } from '../support/projects';
import { request, resource, times } from './support';

const AWKWARD = '<b>&"`x.tf';
const engine = await apiWith(
  projectOf({ [AWKWARD]: resource('a', 't.b'), 'main.tf': resource('b', 't.c') + resource('c') }),
);
const exported = async (format, extent = 'root') =>
  (
    await engine.exportPicture(request({ grouping: 'file', open: [] }), {
      format,
      extent,
      parts: [{ patterns: ['t.b'] }],
    })
  ).text;

const whole = (format) => ({ format, extent: 'root', parts: [] });

function contrast(...colours) {
  const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const luminance = (colour) =>
    [0.2126, 0.7152, 0.0722].reduce(
      (sum, share, at) => sum + share * linear(Number.parseInt(colour.slice(1 + 2 * at, 3 + 2 * at), 16) / 255),
      0.05,
    );
  return Math.max(...colours.map(luminance)) / Math.min(...colours.map(luminance));
}

function chainsOf(files, length) {
  const chain = (file) => times(length, (at) => resource(`f${file}_r${at}`, at ? `t.f${file}_r${at - 1}` : '1'));
  return apiWith(projectOf(Object.fromEntries(times(files, (file) => [`f${file}.tf`, chain(file).join('')]))));
}

describe('picture exports', () => {
  it('write the whole root as SVG with real text, the carve and a legend', async () => {
    const svg = await exported('svg');
    for (const part of [
      '>b</text>',
      'class="card member"',
      'class="edge direct inbound"',
      'class="edge direct outbound"',
      '>Inbound</text>',
    ]) {
      expect(svg).toContain(part);
    }
  });

  it('write the current view with its groups closed', async () => {
    const svg = await exported('svg', 'view');
    expect(svg).toContain('>main.tf</text>');
    expect(svg).not.toContain('>b</text>');
  });

  it.each(['view', 'root'])('fade nothing of the %s around a carve', async (extent) => {
    const { text } = await engine.exportPicture(request(), { format: 'svg', extent, parts: [{ patterns: ['t.c'] }] });
    expect(text).toContain('class="card member"');
    expect(text).not.toMatch(/ opacity="0/);
  });

  it('keep a file name as text in SVG and Mermaid', async () => {
    expect(await exported('svg')).toContain('>&#60;b&#62;&#38;&#34;`x.tf</text>');
    expect(await exported('mermaid')).toContain('["#60;b#62;#38;#34;#96;x.tf"]');
  });

  it('keep Mermaid from reading a name as a direction, a formula or an icon', async () => {
    const odd = await apiWith(projectOf({ 'direction TB $$ fa:fa-x.tf': resource('a'), 'main.tf': resource('b') }));
    const { text } = await odd.exportPicture(request({ grouping: 'file' }), whole('mermaid'));
    expect(text).toContain('["direction#32;TB #36;#8203;#36; fa#58;#8203;fa-x.tf"]');
  });

  it('close the groups of a root that is too large for SVG or Mermaid, and say so', async () => {
    const large = await chainsOf(12, 100);
    for (const format of ['svg', 'mermaid']) {
      const { text, caveat } = await large.exportPicture(request(), whole(format));
      expect(text).toMatch(/[>"]f11[<"]/);
      expect(text).not.toMatch(/[>"]f11_r50</);
      expect(caveat).toContain('60 closed groups');
    }
    const dot = await large.exportPicture(request(), whole('dot'));
    expect([dot.text.includes('"f11_r50\\n'), dot.caveat]).toEqual([true, undefined]);
  });

  it('warn of a view that has more edges than Mermaid draws', async () => {
    const earlier = (at) => times(at, (other) => `t.r${other}`);
    const dense = await apiWith(projectOf(times(33, (at) => resource(`r${at}`, ...earlier(at))).join('')));
    const { caveat } = await dense.exportPicture(request({ grouping: 'module' }), {
      ...whole('mermaid'),
      extent: 'view',
    });
    expect(caveat).toContain('528 edges (maxEdges is 500)');
    expect((await engine.exportPicture(request(), whole('mermaid'))).caveat).toBeUndefined();
  });

  it.skipIf(!findOnPath('dot'))('write DOT that Graphviz draws', async () => {
    const drawn = run(scratchFolder({ 'graph.dot': await exported('dot') }), 'dot', '-Tsvg', 'graph.dot');
    expect(drawn).toContain('&lt;b&gt;&amp;&quot;`x.tf');
    expect(drawn.match(/class="edge"/g)).toHaveLength(2);
  });

  it('say in a heading which view they show, and have a legend of what is in it', async () => {
    const view = request({ lens: { kind: 'route', from: 't.a', to: 't.b' }, patterns: 't.*' });
    const { text } = await engine.exportPicture(view, {
      format: 'svg',
      extent: 'view',
      parts: [{ patterns: ['t.b'] }],
    });
    const textsOf = (part) =>
      [...text.split(`class="${part}"`)[1].matchAll(/>([^<]+)<\/text>/g)].map(([, each]) => each);
    expect(textsOf('heading').slice(0, 2)).toEqual([
      'Route between t.a and t.b · Filtered to t.*',
      'The first depends on the second. This is a shortest route: 1 hop.',
    ]);
    expect(textsOf('legend')).toEqual(expect.arrayContaining(['One block names the other', 'Carve', 'Inbound']));
    expect(textsOf('legend')).not.toContain('Outbound');
  });

  it.each(['svg', 'dot'])('write %s in the colours of one theme only', async (format) => {
    for (const [at, theme] of ['light', 'dark'].entries()) {
      const { text } = await engine.exportPicture(request(), {
        ...whole(format),
        parts: [{ patterns: ['t.b'] }],
        theme,
      });
      const own = Object.values(COLOURS).map((colours) => colours[at]);
      expect(text.match(/#[\da-f]{6}\b/g).filter((colour) => !own.includes(colour))).toEqual([]);
      expect(text).toContain(COLOURS.canvas[at]);
    }
  });

  it("write Mermaid that reads on both of GitHub's backgrounds", async () => {
    const text = await exported('mermaid');
    const boxes = [...text.matchAll(/classDef \w+ fill:(#\w+),stroke:#\w+,color:(#\w+)/g)];
    expect(boxes).toHaveLength(text.match(/fill:/g).length);
    for (const [, fill, ink] of boxes) expect(contrast(fill, ink)).toBeGreaterThan(4.5);
    for (const [, line] of text.matchAll(/stroke:(#\w+)/g))
      for (const background of ['#ffffff', '#0d1117']) expect(contrast(line, background)).toBeGreaterThan(3);
  });

  it('write the matrix as SVG, with its marks', async () => {
    const options = { ...whole('svg'), form: 'matrix', parts: [{ patterns: ['t.b'] }] };
    const { text } = await engine.exportPicture(request({ grouping: 'file' }), options);
    expect([...text.matchAll(/class="cell[^>]*><title>([^<]*)/g)].map(([, title]) => title)).toEqual([
      't.b reads t.c: 1 reference, outbound',
      't.a reads t.b: 1 reference, inbound',
    ]);
    for (const part of ['>Dependency matrix · 3 resources · Grouped by file<', '&#60;b&#62;'])
      expect(text).toContain(part);
  });
});
