import { describe, expect, it } from 'vitest';
import { apiWith } from '../support/api';
import { projectOf } from '../support/projects';
import { edges, request, resource } from './support';

const engine = await apiWith(
  projectOf({
    'main.tf': `${resource('base')}${resource('size')}locals { base = t.base.id }
module "m" {
  source = "./m"
  count  = t.size.n
  given  = local.base
}
resource "t" "top" {
  input = { password = "hunter2hunter2", made = module.m[0].made }
}`,
    'm/main.tf': `variable "given" {}\n${resource('inner', 'var.given')}output "made" { value = t.inner }`,
    'helm.tf': `provider "helm" { host = t.base.host }\nmodule "far" { source = "acme/far/helm" }`,
  }),
);
const between = (from, to) => request({ lens: { kind: 'route', from, to } });
const listed = ({ hops }) => hops.items.map(({ reader, place, to }) => `${reader} ${place.file}:${place.line} ${to}`);

describe('a route', () => {
  it('lists its hops through outputs, variables and locals, each with file and line', async () => {
    const [route, other] = await engine.listRoutes(between('t.base', 't.top'), 20);
    expect([route.from, route.to, route.isCertain, other]).toEqual(['t.top', 't.base', true, undefined]);
    expect(listed(route)).toEqual([
      't.top main.tf:14 module.m.output.made',
      'module.m.output.made m/main.tf:5 module.m.t.inner',
      'module.m.t.inner m/main.tf:3 module.m.var.given',
      'module.m main.tf:11 local.base',
      'local.base main.tf:7 t.base',
    ]);
  });

  it('hides a secret on the line of a hop', async () => {
    const [{ hops }] = await engine.listRoutes(between('t.top', 't.base'), 1);
    expect([hops.total, hops.items[0].line.before]).toEqual([5, 'input = { password = (sensitive), made = ']);
  });

  it('says why Terraform implies a hop', async () => {
    const [{ hops }] = await engine.listRoutes(between('module.m.t.inner', 't.size'), 20);
    expect(hops.items.map(({ remark, line }) => remark ?? line.marked)).toEqual([
      "All that is in a module waits for its call's count, for_each and depends_on.",
      't.size.n',
    ]);
  });

  it('follows a provider that a module may use, if there is no other way', async () => {
    const view = between('module.far', 't.base');
    const [picture, [route]] = [await engine.drawView(view), await engine.listRoutes(view, 20)];
    expect(picture.caption).toBe('The first may depend on the second. This is a shortest route: 2 hops.');
    expect(edges(picture)).toEqual(['module.far > provider.helm local', 'provider.helm > t.base direct']);
    expect(listed(route)).toEqual(['module.far helm.tf:2 provider.helm', 'provider.helm helm.tf:1 t.base']);
  });
});
