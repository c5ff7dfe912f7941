// What boxes say, and which groups a root gets.
import { describe, expect, test } from 'vitest';
import { serviceOfType } from '../../src/worker/catalog/catalog';
import { nounOfType } from '../../src/worker/catalog/nouns';
import { CATEGORIES } from '../../src/worker/drawing/categories';
import { legendOf } from '../../src/worker/drawing/legend';
import { linesOf } from '../../src/worker/drawing/metrics';
import { COLOURS } from '../../src/worker/drawing/palette';
import { apiWith } from '../support/api';
import { projectOf } from '../support/projects';
import { boxAt, edges, request, times } from './support';

const block = (type, name, body = '') => `resource "${type}" "${name}" {\n  ${body}\n}\n`;
const many = (count, type, name, body) => times(count, (at) => block(type, `${name}${at}`, body)).join('');
const call = (name, source, body = '') => `module "${name}" {\n  source = "${source}"\n  ${body}\n}\n`;
const apiOf = (files) => apiWith(projectOf(files));
const closed = (changes) => request({ open: [], ...changes });
const labels = ({ boxes }) => boxes.map(({ label }) => label).sort();

describe('the catalog', () => {
  test.each([
    ['aws_instance', 'EC2', 'compute', 'instances'],
    ['aws_route53_record', 'Route 53', 'dns', 'DNS records'],
    ['aws_route_table', 'Routing', 'network', 'route tables'],
    ['aws_vpc_security_group_egress_rule', 'Security groups', 'network', 'security rules'],
    ['aws_cloudwatch_event_bus', 'EventBridge', 'messaging', 'event buses'],
    ['aws_iam_policy', 'IAM', 'identity', 'policies'],
    ['azurerm_container_registry', 'Container Registry', 'delivery', 'registries'],
    ['azurerm_virtual_network_gateway', 'VPN', 'network', 'VPN gateways'],
    ['google_compute_address', 'Addresses', 'network', 'addresses'],
    ['google_storage_bucket_iam_member', 'IAM', 'identity', 'IAM grants'],
    ['kubernetes_service_account_v1', 'RBAC', 'identity', 'service accounts'],
    ['datadog_monitor', 'Datadog', 'observability', 'monitors'],
    ['digitalocean_droplet', 'digitalocean', 'compute', 'droplets'],
    ['acmecorp_widget_box', 'acmecorp', undefined, 'widget boxes'],
    ['constructor_constructor', 'constructor', undefined, 'constructors'],
  ])('%s belongs to %s', (type, title, category, plural) => {
    expect(serviceOfType(type)).toMatchObject({ title, category });
    expect(nounOfType(type).many).toBe(plural);
  });

  test('each category has an icon of its own, which stands out from its tile in both themes', () => {
    const luminance = (colour) =>
      [0.2126, 0.7152, 0.0722].reduce((sum, share, at) => {
        const value = Number.parseInt(colour.slice(1 + 2 * at, 3 + 2 * at), 16) / 255;
        return sum + share * ((value + 0.055) / 1.055) ** 2.4;
      }, 0.05);
    expect(new Set(Object.values(CATEGORIES).map(({ icon }) => icon)).size).toBe(Object.keys(CATEGORIES).length);
    for (const category of Object.keys(CATEGORIES)) {
      for (const theme of [0, 1]) {
        const pair = ['', '-tint'].map((end) => luminance(COLOURS[`category-${category}${end}`][theme]));
        expect(Math.max(...pair) / Math.min(...pair), category).toBeGreaterThan(4.5);
      }
    }
  });
});

describe('a closed box', () => {
  const files = {
    'web.tf':
      many(12, 'aws_security_group_rule', 'r') + many(3, 'aws_instance', 'web') + many(4, 'aws_eip_association', 'a'),
    'net.tf':
      block('aws_subnet', 'one') +
      block('aws_subnet', 'some', 'count = 3') +
      block('aws_nat_gateway', 'none', 'count = 0') +
      block('aws_route', 'open', 'count = var.n'),
    'rest.tf': `variable "n" {}\n${call('alarms', 'acme/instance-alarms/aws')}${call('thing', 'acme/thing/aws')}`,
  };

  test('says what it holds, the main thing first, and looks like that', async () => {
    const picture = await (await apiOf(files)).drawView(closed({ grouping: 'file' }));
    expect(boxAt(picture, '/file:web.tf')).toMatchObject({
      contents: ['3 instances', '12 security rules'],
      purpose: { service: 'EC2', category: 'compute' },
    });
    const legend = legendOf(picture, []).filter(({ isCategory }) => isCategory);
    expect(legend.map(({ label }) => label)).toEqual(expect.arrayContaining(['Compute', 'Network']));
  });

  test('counts blocks, and instances once they are known', async () => {
    const api = await apiOf(files);
    const view = closed({ grouping: 'file' });
    expect(boxAt(await api.drawView(view), '/file:net.tf').contents).toEqual(['2 subnets', '1 NAT gateway', '1 route']);
    expect((await api.markInstances(view)).boxes.get('/file:net.tf')).toMatchObject({
      contents: ['4 subnets', '1 route'],
      facts: ['1 switched off', '1 block with an unknown count or for_each, counted once'],
    });
  });

  test('looks like what is left where its main thing is switched off', async () => {
    const api = await apiOf({
      'a.tf': block('aws_instance', 'off', 'count = 0') + block('aws_s3_bucket', 'on'),
      'b.tf': block('aws_instance', 'idle', 'count = 0') + block('aws_iam_role', 'idle'),
    });
    const { boxes } = await api.markInstances(closed({ grouping: 'file' }));
    expect(boxes.get('/file:a.tf')).toMatchObject({ contents: ['1 bucket'], purpose: { category: 'storage' } });
    expect(boxes.get('/file:b.tf')).toMatchObject({
      contents: ['0 instances', '1 role'],
      purpose: { category: 'compute' },
    });
  });

  test('ends with its size if it is large', async () => {
    const api = await apiOf({ ...files, 'more.tf': block('aws_vpc', 'main') + many(30, 'aws_route', 'r') });
    const box = boxAt(await api.drawView(closed({ grouping: 'file' })), '/file:more.tf');
    expect(linesOf(box)).toEqual(['1 VPC', '30 routes', '31 blocks in all']);
  });

  test('a module that is not loaded has a category only where its source or name tells one', async () => {
    const api = await apiOf(files);
    expect((await api.inspectNode('module.alarms')).purpose.category).toBe('observability');
    expect((await api.inspectNode('module.thing')).purpose).toBeUndefined();
  });
});

describe('groupings', () => {
  const files = {
    'main.tf':
      call('app', './app', 'zone = cloudflare_zone.main.id') +
      call('logs', './logs') +
      block('cloudflare_zone', 'main') +
      block('datadog_monitor', 'last', 'depends_on = [module.app]'),
    'app/main.tf': `variable "zone" {}\n${block('aws_instance', 'web', 'zone = var.zone')}`,
    'app/dns.tf': block('cloudflare_record', 'www', 'value = aws_instance.web.ip'),
    'logs/main.tf': block('aws_s3_bucket', 'this') + block('aws_s3_bucket_policy', 'this'),
  };

  test('by provider, a call with two providers stands in both, and keeps its edges', async () => {
    const api = await apiOf(files);
    const view = closed({ grouping: 'provider' });
    const picture = await api.drawView(view);
    expect(edges(picture)).toEqual([
      '/provider:aws > /provider:cloudflare direct',
      '/provider:cloudflare > /provider:aws direct',
      '/provider:datadog > /provider:aws direct',
      '/provider:datadog > /provider:cloudflare direct',
    ]);
    expect((await api.treeChildren(view, '/provider:aws')).map(({ label }) => label).sort()).toEqual([
      'app › web',
      'logs',
    ]);
    expect(await api.edgeContents(view, '/provider:cloudflare', '/provider:aws')).toEqual([
      { from: 'module.app.cloudflare_record.www', to: 'module.app.aws_instance.web' },
    ]);
    expect((await api.locateInView(view, 'module.app')).id).toMatch(/^\/provider:/);
    const { boxes, totals } = await api.markParts(view, [{ patterns: ['module.app'] }]);
    expect(boxes.get('/provider:aws').facts).toEqual(['1 of 2 in the carve']);
    expect(totals).toMatchObject({ inbound: 2, outbound: 1 });
  });

  test('by service', async () => {
    const picture = await (await apiOf(files)).drawView(closed({ grouping: 'service' }));
    expect(labels(picture)).toEqual(['Cloudflare DNS', 'Datadog', 'EC2', 'S3']);
  });

  test('by the parts of a split, as they change', async () => {
    const api = await apiOf(files);
    const parts = [
      { name: 'dns', patterns: ['cloudflare_zone.main'] },
      { name: 'app', patterns: ['module.app'] },
    ];
    expect(edges(await api.drawView(closed({ grouping: 'part', parts })))).toEqual([
      '/part:The old root > /part:app direct',
      '/part:app > /part:dns direct',
    ]);
    expect(labels(await api.drawView(closed({ grouping: 'part', parts: parts.slice(1) })))).toEqual([
      'The old root',
      'app',
    ]);
  });

  test('by file, files of one name say their folder', async () => {
    const picture = await (await apiOf(files)).drawView(request({ grouping: 'file', open: ['module.app'] }));
    expect(labels(picture)).toEqual(expect.arrayContaining(['app/main.tf', 'dns.tf']));
  });

  test('the automatic one keeps the names that tell, and gathers minor files by service', async () => {
    const hosts = times(6, (at) => [
      [`host${at}_ec2.tf`, block('aws_instance', `h${at}`)],
      [`host${at}_iam.tf`, block('aws_iam_role', `h${at}`)],
      [`port${at}.tf`, many(2, 'aws_security_group_rule', `p${at}_`)],
      [`grant${at}.tf`, block('aws_iam_policy', `g${at}`)],
    ]);
    const picture = await (await apiOf(Object.fromEntries(hosts.flat()))).drawView(closed());
    expect(labels(picture)).toEqual(['IAM', 'Security groups', ...times(6, (at) => `host${at}`)]);
  });

  test('the automatic one takes categories where files are too many', async () => {
    const types = ['aws_instance', 'aws_vpc', 'aws_db_instance', 'aws_s3_bucket'];
    const entries = times(40, (at) => [`f${at}.tf`, many(2, types[at % 4], `r${at}_`)]);
    expect(labels(await (await apiOf(Object.fromEntries(entries))).drawView(closed()))).toEqual([
      'Compute',
      'Data',
      'Network',
      'Storage',
    ]);
  });
});

test('what a root rests on outside itself is drawn, and is no crossing of a carve', async () => {
  const api = await apiOf(`
    data "tfe_outputs" "vpc" {}
    data "aws_route53_zone" "public" {}
    data "aws_caller_identity" "me" {}
    data "aws_subnet" "own" { id = aws_instance.web.subnet_id }
    ${block('aws_instance', 'web', 'a = [data.tfe_outputs.vpc.values, data.aws_caller_identity.me.id]')}
    ${block('aws_route53_record', 'www', 'a = [data.aws_route53_zone.public.id, data.aws_subnet.own.id]')}`);
  expect(edges(await api.drawView(closed()))).toEqual([
    'aws_instance.web > /roots:Other roots direct',
    'aws_route53_record.www > /lookups:Looked up direct',
    'aws_route53_record.www > aws_instance.web data',
  ]);
  const { totals } = await api.markParts(closed(), [{ patterns: ['aws_instance.web'] }]);
  expect(totals).toMatchObject({ inbound: 1, outbound: 0 });
});

test('where nearly all is switched off, the legend says so and no box does', async () => {
  const api = await apiOf(many(12, 'aws_instance', 'r', 'count = 0'));
  const { boxes, legend } = await api.markInstances(request());
  expect(legend.map(({ label }) => label)).toEqual(['12 of 12 resources are off under these values']);
  expect(boxes.get('aws_instance.r0')).toEqual({ facts: ['Switched off: it has no instances'], words: ['off'] });
});
