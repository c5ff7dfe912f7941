import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findOnPath } from '../../scripts/find-programs.mjs';
import { PALETTE } from '../../src/worker/export/picture/svg';
import { engineWith } from '../support/engine';
import { run, scratchFolder } from '../support/engines';
import { estateOf } from '../support/estates';
import { request, resource } from './support';

const AWKWARD = '<b>&"`x.tf';
const engine = await engineWith(
  estateOf({ [AWKWARD]: resource('a', 't.b'), 'main.tf': resource('b', 't.c') + resource('c') }),
);
const exported = (format, extent = 'root') =>
  engine.exportPicture(request({ grouping: 'file', open: [] }), { format, extent, carve: ['t.b'] });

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

  it('keep a file name as text in SVG and Mermaid', async () => {
    expect(await exported('svg')).toContain('>&#60;b&#62;&#38;&#34;`x.tf</text>');
    expect(await exported('mermaid')).toContain('["#60;b#62;#38;#34;#96;x.tf"]');
  });

  it.skipIf(!findOnPath('dot'))('write DOT that Graphviz draws', async () => {
    const drawn = run(scratchFolder({ 'graph.dot': await exported('dot') }), 'dot', '-Tsvg', 'graph.dot');
    expect(drawn).toContain('&lt;b&gt;&amp;&quot;`x.tf');
    expect(drawn.match(/class="edge"/g)).toHaveLength(2);
  });

  it('use the colours of the light theme', () => {
    const [light] = fs.readFileSync('src/ui/kit/theme.css', 'utf8').split('[data-theme="dark"]');
    for (const [name, colour] of Object.entries(PALETTE)) expect(light).toContain(`--${name}: ${colour};`);
  });
});
