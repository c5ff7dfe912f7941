// The manual names files, headings and options. Each must exist.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { serveFolder } from '../launcher/commands/serve';
import { runIn } from './commands/support';

const TOP = path.resolve(import.meta.dirname, '..');
const read = (file) => fs.readFileSync(path.join(TOP, file), 'utf8');
const DOCS = fs.readdirSync(path.join(TOP, 'docs'), { recursive: true }).map((file) => `docs/${file}`);
const PAGES = ['README.md', 'CHANGELOG.md', ...DOCS.filter((file) => file.endsWith('.md'))];
const FENCED = /^ *```.*?^ *```/gms;

const proseOf = (page) => read(page).replace(FENCED, '');
const allOf = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
const flagsIn = (text) => allOf(text, /(?<![\w-])(--[a-z][a-z-]*)/g);

/** As GitHub makes them. */
const anchorsOf = (page) =>
  allOf(proseOf(page), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const links = PAGES.flatMap((page) =>
  allOf(proseOf(page), /\]\((?!https?:)([^)]+)\)/g).map((link) => {
    const [file, anchor] = link.split('#');
    return { page, file: file ? path.posix.join(path.posix.dirname(page), file) : page, anchor };
  }),
);

test('every link leads to a file and a heading', () => {
  const isBroken = ({ file, anchor }) =>
    !fs.existsSync(path.join(TOP, file)) || (anchor !== undefined && !anchorsOf(file).includes(anchor));
  expect(links.filter(isBroken)).toEqual([]);
});

test('every page, picture and schema has a link to it', () => {
  const linked = new Set(links.map(({ file }) => file));
  expect(DOCS.filter((file) => path.extname(file) && !linked.has(file))).toEqual([]);
});

test('every option that the manual names is in a help text', async () => {
  const helpOf = async (command) => (await runIn(TOP, command, '--help')).stdout;
  const helps = new Map([
    ['kerf', await helpOf((args) => serveFolder(args, ''))],
    ['handover.sh', /<<'TEXT'.*?^TEXT/ms.exec(read('src/worker/carve/handover/script/options.sh'))[0]],
  ]);
  for (const name of ['export', 'diff', 'affected', 'check', 'split']) {
    helps.set(`kerf ${name}`, await helpOf((await import(`../launcher/commands/${name}.ts`)).command));
  }
  const anyHelp = [...helps.values()].join('\n');
  const ofOtherPrograms = ['--exclude', '--install-links'];

  const unknown = PAGES.filter((page) => !/architecture|measurements/.test(page)).flatMap((page) => {
    const text = read(page).replaceAll('\\\n', '');
    const calls = [...text.matchAll(/(handover\.sh|\bkerf(?: (?:export|diff|affected|check|split))?) ([^`|;>\n]*)/g)];
    const alone = allOf(proseOf(page), /`(--[^`]*)`/g).flatMap(flagsIn);
    return [
      ...calls.flatMap(([, program, rest]) =>
        flagsIn(rest).flatMap((flag) => (flagsIn(helps.get(program)).includes(flag) ? [] : `${program} ${flag}`)),
      ),
      ...alone.filter((flag) => ![...flagsIn(anyHelp), ...ofOtherPrograms].includes(flag)),
    ].map((each) => `${page}: ${each}`);
  });
  expect(unknown).toEqual([]);
});
