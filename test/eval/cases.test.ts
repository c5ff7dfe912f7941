import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isWhollyKnown } from '../../src/worker/eval/values/value';
import { lacksEngines, run as runProgram, scratchFolder } from '../support/engines';
import { claims, disagreements, ONLY_IN_OTHER } from './console';
import { filesOf } from './kerf';

const FILES = {
  'data/a.txt': 'one\r\ne\u0301\n',
  'data/b (1).txt': '',
  'data/.hidden': '',
  'data/bom.txt': '\ufeffa',
  'data/binary.bin': Uint8Array.of(0, 255, 128),
  'data/top.yaml': '',
  'data/deep/one.yaml': '',
  'data/deep/two.yml': '',
  'data/deep/er/three.yaml': '',
  'data/list.tftpl': '%{ for item in items ~}\n- ${upper(item)} \\n "${name}"\n%{ endfor ~}\n$${end}\n',
  'data/value.tftpl': '${value}',
  'data/outer.tftpl': '${templatefile("data/a.txt", {})}',
  'data/broken.tftpl': '${',
};

const folder = new URL('cases/', import.meta.url);
const cases = fs
  .readdirSync(folder)
  .flatMap((name) => fs.readFileSync(new URL(name, folder), 'utf8').split('\n'))
  .filter((line) => line && !line.startsWith('#'))
  .map((line) => {
    const text = line.replace(/^\? /, '');
    return { text, staysUnknown: text !== line, result: claims(text, {}, { files: filesOf(FILES) }) };
  });

test('only the listed cases stay unknown', () => {
  const isUnknown = ({ value, diagnostics }) => diagnostics.length === 0 && !isWhollyKnown(value);
  expect(
    cases.filter(({ result, staysUnknown }) => isUnknown(result) !== staysUnknown).map(({ text }) => text),
  ).toEqual([]);
});

describe.skipIf(lacksEngines).each(['tofu', 'terraform'])('%s', (engine) => {
  test('gives the same values, types, marks and errors', () => {
    const comparable = cases.filter(({ text, staysUnknown }) => !staysUnknown && !ONLY_IN_OTHER[engine].test(text));
    expect(disagreements(engine, comparable, FILES).join('\n')).toBe('');
  });

  test('has no function without a case', () => {
    const { function_signatures } = JSON.parse(runProgram(scratchFolder(), engine, 'metadata', 'functions', '-json'));
    const called = new Set(cases.flatMap(({ text }) => text.match(/\w+(?=\()/g) ?? []));
    expect(Object.keys(function_signatures).filter((name) => !name.includes('::') && !called.has(name))).toEqual([]);
  });
});
