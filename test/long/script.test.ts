import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { Monolith, NETWORK, readCase, SHOP, standIns, under } from '../handover/support';
import { lacksEngines } from '../support/engines';

describe.skipIf(lacksEngines)('the script', () => {
  it('hands over a root with outputs that change in every plan, whether they stay or move', async () => {
    const { files, description } = readCase('carve/timestamp-output');
    const more = `output "planned_at" {
  value = plantimestamp()
}
output "moves" {
  value = "\${terraform_data.host.id}\${uuid()}"
}
`;
    expect(description.select).toEqual(['terraform_data.disk']);
    for (const [select, extra] of [
      [description.select, {}],
      [['terraform_data.host'], { 'more.tf': more }],
    ]) {
      const monolith = await new Monolith({ ...files, ...extra }).apply();
      const { objects } = await monolith.state();
      await (await monolith.download(select)).handOver();
      await monolith.expectSplit({ objects, outputs: {} });
    }
  });

  it('makes no plan in the second in which it was started, where plantimestamp() may seem steady', async () => {
    const monolith = await (await new Monolith(SHOP).apply()).download(NETWORK);
    const clock = standIns({ tofu: '[ "$1" != plan ] || date +%s >>"$NOTES"; real "$@"' });
    // At the start of a second, a script that did not wait would reach its first plan within it.
    await setTimeout(1000 - (Date.now() % 1000));
    const started = Math.floor(Date.now() / 1000);
    await monolith.handOver(['--rehearse'], clock);
    expect(Number(clock.notes()[0])).toBeGreaterThan(started);
  });

  it('takes an output that a variable changes for a pending change', async () => {
    const output = 'variable "name" {\n  default = "a"\n}\noutput "name" {\n  value = var.name\n}\n';
    const monolith = await new Monolith({ ...SHOP, 'output.tf': output }).apply(['-var=name=b']);
    expect((await (await monolith.download(NETWORK)).script()).output).toMatch(/not plan clean.*update-output name/s);
  });

  it('runs the engine as often for many resources as for one, and always under the pinned version', async () => {
    const pinned = 'd=$PWD; until [ -f "$d/.opentofu-version" ]; do [ -n "$d" ] || exit 9; d=${d%/*}; done';
    const runsFor = async (count) => {
      const names = Array.from({ length: count }, (_, index) => `leaves_${index}`);
      const blocks = ['stays', ...names].map((name) => `resource "terraform_data" "${name}" {}\n`);
      const files = { 'main.tf': blocks.join(''), '.opentofu-version': '1.11.5\n' };
      const monolith = await new Monolith(under('prod', files), { root: 'prod' }).apply();
      const counter = standIns({ tofu: `${pinned}; echo "$1" >>"$NOTES"; real "$@"` });
      await (await monolith.download(['terraform_data.leaves_*'])).handOver([], counter);
      return counter.notes();
    };
    expect(await runsFor(30)).toEqual(await runsFor(1));
  });
});
