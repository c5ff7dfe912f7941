import { describe, expect, it } from 'vitest';
import { lacksEngines } from '../support/engines';
import { everythingIn, Monolith, readCase, standIns, under } from './support';

describe.skipIf(lacksEngines)('a rehearsal', () => {
  it('plans every root of a split and applies none, and the real run then takes the same split', async () => {
    const { files, description } = readCase('split/rest-in-the-middle');
    const monolith = await new Monolith(under('envs/prod', files), { root: 'envs/prod' }).apply();
    const before = await monolith.state();
    await monolith.download(description.carves);
    const untouched = everythingIn(monolith.opened);
    const watcher = standIns({ tofu: 'echo "$1 $2 ${PWD##*/}" >>"$NOTES"; real "$@"' });
    await monolith.handOver(['--rehearse'], watcher);
    expect(everythingIn(monolith.opened)).toEqual(untouched);
    const planned = watcher.notes().flatMap((run) => (run.startsWith('plan') ? run.split(' ').at(-1) : []));
    expect(new Set(planned)).toEqual(new Set(['prod', 'base', 'shop', 'blog']));
    expect(watcher.notes().join('\n')).not.toMatch(/^(apply|state push)/m);

    await monolith.handOver(['--skip-rehearsal']);
    await monolith.expectSplit(before);
  });

  it('names the cause when a value that crosses is sensitive and Kerf was not told', async () => {
    const monolith = await new Monolith({
      'main.tf': `resource "random_password" "key" {
  length = 8
}
resource "terraform_data" "user" {
  input = random_password.key.result
}
`,
    }).apply();
    await monolith.download(['terraform_data.user']);
    monolith.forge((text) => text.replace(/\bsensitive\((data\.[^()]*)\)/g, '$1'));
    const untouched = everythingIn(monolith.opened);
    const advice =
      /STOPPED in the rehearsal.*counts as sensitive differs in:\n +terraform_data.user: input.*Kerf's review/s;
    expect(await monolith.script()).toMatchObject({ status: 1, output: expect.stringMatching(advice) });
    expect(everythingIn(monolith.opened)).toEqual(untouched);
  });
});
