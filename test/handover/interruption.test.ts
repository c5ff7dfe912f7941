import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { engineEnv, lacksEngines, scratchFolder } from '../support/engines';
import { Monolith, NETWORK, SERVICE, SHOP, treeOf } from './support';

// Stands in for a program, and kills the script the first time that it reaches each write: once before, once after.
const KILLER = `#!/usr/bin/env bash
program=\${0##*/}
kill_once() {
  grep -qxF "$1" "$SEEN" && return
  echo "$1" >>"$SEEN"
  kill -9 "$(cat "$OPENED"/.kerf-handover/*/running)"
  exit 1
}
point="$program $1 in \${PWD##*/} at stage $(cat "$OPENED"/.kerf-handover/*/stage 2>/dev/null)"
case "$program $*" in
  mv*/scratch/*) point='' ;;
  mv*) point="$point to $3" ;;
  *' apply '* | *' state push '*) kill_once "before $point" ;;
  *' init '* | *' state mv '*) ;;
  *) point='' ;;
esac
PATH=\${PATH#*:} "$program" "$@" || exit
[ -z "$point" ] || kill_once "after $point"
exit 0
`;

function killerFor(monolith, programs) {
  const folder = scratchFolder({ seen: '' });
  for (const program of programs) fs.writeFileSync(path.join(folder, program), KILLER, { mode: 0o755 });
  const SEEN = path.join(folder, 'seen');
  return {
    env: { PATH: `${folder}:${engineEnv.PATH}`, SEEN, OPENED: monolith.opened },
    points: () => fs.readFileSync(SEEN, 'utf8').trimEnd().split('\n'),
  };
}

const idsIn = (file) =>
  (fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8') || '{}').resources : [])
    ?.filter(({ mode }) => mode === 'managed')
    .flatMap(({ instances }) => instances.map(({ attributes }) => attributes.id)) ?? [];

describe.skipIf(lacksEngines)('an interrupted hand-over', () => {
  it('loses no object when it is killed at every write, and finishes when it is run again', async () => {
    const monolith = await new Monolith(SHOP).apply();
    const before = await monolith.state();
    const ids = new Set(idsIn(monolith.at('terraform.tfstate')));
    await monolith.download(SERVICE);
    const { env, points } = killerFor(monolith, ['tofu', 'mv']);

    let result = { signal: 'SIGKILL' };
    while (result.signal === 'SIGKILL') {
      result = await monolith.script(['--yes'], { env });
      const owned = ['.', monolith.review.newRoot].flatMap((root) => idsIn(monolith.at(root, 'terraform.tfstate')));
      expect(new Set(owned), points().at(-1)).toEqual(ids);
    }

    expect(result.status, `${points().at(-1)}\n${result.output}`).toBe(0);
    expect(points().filter((point) => point.includes('tofu apply'))).toHaveLength(6);
    expect(points().length).toBeGreaterThan(20);
    await monolith.expectSplit(before);
    expect(Object.keys(treeOf(monolith.opened)).filter((name) => name.includes('partial'))).toEqual([]);
  }, 600_000);

  it('writes nothing that was not confirmed, and goes on from each refusal', async () => {
    const monolith = await new Monolith(SHOP, { engine: 'terraform' }).apply();
    const before = await monolith.state();
    const original = { files: treeOf(monolith.opened), state: monolith.read('terraform.tfstate') };
    await monolith.download(NETWORK);
    const newState = monolith.at(monolith.review.newRoot, 'terraform.tfstate');
    const answering = (input) => monolith.script([], { input });

    expect(await answering('')).toMatchObject({ status: 1, output: expect.stringContaining('Write these files?') });
    expect(treeOf(monolith.opened)).toEqual(original.files);

    expect((await answering('y\nn\n')).output).toMatch(/Copy these objects.*\nSTOPPED: Not confirmed/);
    expect(idsIn(newState)).toEqual([]);

    expect((await answering('y\ny\ny\nn\n')).output).toContain('The last patch was taken off');
    expect(idsIn(newState)).toHaveLength(1);
    expect(treeOf(monolith.opened)).toMatchObject(original.files);
    expect(monolith.read('terraform.tfstate')).toBe(original.state);

    expect((await answering('y\ny\n')).status).toBe(0);
    await monolith.expectSplit(before);
  });
});
