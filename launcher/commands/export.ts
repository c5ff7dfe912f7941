import { GROUPINGS, MAP_GROUPINGS, NO_FILTERS, USUAL_STAGE } from '../../src/worker/lib/view-options';
import type { RootRequest } from '../../src/worker/protocol/api';
import type { MapRequest } from '../../src/worker/protocol/map';
import type { PartRequest } from '../../src/worker/protocol/parts';
import type { PictureFormat, ViewRequest } from '../../src/worker/protocol/view';
import { defineCommand, type Options, type Values } from '../cli/command';
import { UsageError } from '../cli/errors';
import { givenFile, INPUT_OPTIONS, refuseRootInputs, rootRequest } from '../cli/inputs';
import { likeliestRoot, type OpenedFolder, openFolder } from '../cli/opened-folder';
import { asksForParts, PART_OPTIONS, readPartOptions, splitRequest, wantedRoot } from '../cli/parts';
import { printDocument, printProblem, sentencesOf } from '../cli/terminal';
import { typedValues } from '../cli/typed-values';

const PICTURE_OPTIONS = {
  overview: { help: 'Draws what the page first shows: as many open groups as fit a screen, and not all.' },
  'only-changes': { help: 'Draws only what the plan changes, with as many open groups as fit a screen.' },
  group: {
    value: 'BY',
    choices: [...new Set([...GROUPINGS, ...MAP_GROUPINGS])],
    help: `A root: ${GROUPINGS.join(', ')}. The map: ${MAP_GROUPINGS.join(', ')}.`,
  },
  'locals-and-data': { help: 'Draws locals, data sources, variables and providers too.' },
  matrix: { help: 'Draws the dependency matrix in place of the graph, as SVG.' },
  theme: { choices: ['light', 'dark'], help: 'For SVG and DOT (default: light). Mermaid reads in both.' },
  title: { value: 'TEXT', help: "In place of the picture's title, which holds FOLDER's own name." },
} as const satisfies Options;

const OPTIONS = {
  root: { value: 'PATH', help: 'The root or Terragrunt unit, as a path from FOLDER.' },
  map: { help: 'The map of all roots.' },
  environment: { value: 'NAME', help: 'Only this environment of the map.' },
  format: {
    value: 'FORMAT',
    choices: ['json', 'svg', 'dot', 'mermaid', 'markdown'],
    help: 'json (the default), svg, dot or mermaid. With --plan, markdown says why each block changes.',
  },
  plan: { value: 'FILE', help: 'The output of `terraform show -json PLAN`. No value in it is printed.' },
  ...PICTURE_OPTIONS,
  ...INPUT_OPTIONS,
  ...PART_OPTIONS,
} as const satisfies Options;

type ExportValues = Values<typeof OPTIONS>;

function refuseMismatch(values: ExportValues): void {
  const { format = 'json', root, map, environment, matrix, plan } = values;
  const ofPicture = (Object.keys(PICTURE_OPTIONS) as (keyof typeof PICTURE_OPTIONS)[]).find((name) => values[name]);
  if (ofPicture && (format === 'json' || format === 'markdown'))
    throw new UsageError(`--${ofPicture} is for a picture. Choose one with --format.`);
  if (matrix && format !== 'svg') throw new UsageError('--matrix goes with --format svg.');
  if (!plan && format === 'markdown') throw new UsageError('--format markdown goes with --plan.');
  if (!plan && values['only-changes']) throw new UsageError('--only-changes goes with --plan.');
  if (values.group === 'part' && !asksForParts(values)) {
    throw new UsageError('--group part goes with --carve, --propose or --from.');
  }
  if (root && (map || environment)) throw new UsageError(`give either --root or --${map ? 'map' : 'environment'}.`);
}

async function withPlan({ api }: OpenedFolder, request: RootRequest, name: string): Promise<RootRequest> {
  const file = await givenFile(name);
  const opened = await api.openPlan(request, file);
  if (opened.failure) throw new Error(`${file.name}: ${sentencesOf(opened.failure)}`);
  for (const warning of opened.warnings) printProblem(`${file.name}: ${sentencesOf(warning)}`);
  return { ...request, plan: opened.plan };
}

async function printPicture(
  { api }: OpenedFolder,
  request: RootRequest | MapRequest,
  format: PictureFormat,
  parts: PartRequest[],
  values: ExportValues,
): Promise<void> {
  const { group: grouping = 'auto', theme, overview, matrix, 'only-changes': onlyChanges } = values;
  const [noun, groupings] = 'root' in request ? ['a root', GROUPINGS] : ['the map', MAP_GROUPINGS];
  if (!groupings.includes(grouping)) throw new UsageError(`--group takes ${groupings.join(', ')} for ${noun}.`);
  const referrers = values['locals-and-data'];
  const lens = { kind: onlyChanges ? 'changes' : 'all' } as const;
  const view: ViewRequest = { ...NO_FILTERS, grouping, parts, referrers, lens, stage: USUAL_STAGE };
  const { text, caveat } = await api.exportPicture(request, view, {
    format,
    extent: overview || onlyChanges ? 'view' : 'root',
    form: matrix ? 'matrix' : 'graph',
    parts,
    theme,
    chosenTitle: values.title,
  });
  if (caveat) printProblem(caveat);
  await printDocument(text);
}

async function exportMap(opened: OpenedFolder, values: ExportValues): Promise<void> {
  const { api, id } = opened;
  const { format = 'json', environment } = values;
  refuseRootInputs(values);
  if (asksForParts(values)) throw new UsageError('a split is of one root. Name it with --root.');
  if (values.plan || format === 'markdown') throw new UsageError('a plan is of one root. Name it with --root.');
  await likeliestRoot(opened);
  const request: MapRequest = { project: id, environment, typed: typedValues(values.var) };
  const { environments } = await api.projectMap(request);
  if (environment && !environments.includes(environment)) {
    const offer = environments.length > 0 ? `It has ${environments.join(', ')}.` : 'It has none to choose from.';
    throw new UsageError(`the map has no environment "${environment}". ${offer}`);
  }
  if (format === 'json') await printDocument(await api.exportMap(request));
  else await printPicture(opened, request, format, [], values);
}

export const command = defineCommand({
  usage: 'kerf export [FOLDER] [--root PATH | --map] [--format json|svg|dot|mermaid] [OPTIONS]',
  about: [
    'Prints a root, or the map of all roots, with the same bytes as the export on the page. The same files always give the same output.',
    'Without --root or --map it takes what the page opens: the map if FOLDER has several roots and none at its top, and otherwise that root. It exits 0 even if the code has errors; `kerf check` is for those.',
  ],
  examples: [
    ['The map, for a README', 'kerf export . --map --format mermaid > docs/map.mmd'],
    [
      'One root, with its var file and a carve marked',
      "kerf export . --root app --var-file app/prod.tfvars --carve 'dns=aws_route53_*.*' --format svg",
    ],
    ['Why a plan changes what it does', 'terraform show -json tfplan | kerf export --plan - --format markdown'],
  ],
  options: OPTIONS,
  async run(folder, values) {
    refuseMismatch(values);
    const exported = await readPartOptions(values);
    const opened = await openFolder(folder);
    const { api, id } = opened;
    if (values.map || values.environment) return exportMap(opened, values);
    const wanted = await wantedRoot(opened, values.root, exported);
    if (!wanted && (await api.opensOnMap(id))) return exportMap(opened, values);
    const plain = await rootRequest(opened, wanted ?? (await likeliestRoot(opened)), values);
    const request = values.plan ? await withPlan(opened, plain, values.plan) : plain;
    const split = await splitRequest(opened, request, values, exported, printProblem);
    const { format = 'json' } = values;
    if (format === 'json') await printDocument(await api.exportSplit(request, split));
    else if (format === 'markdown') await printDocument(await api.planAsMarkdown(request));
    else await printPicture(opened, request, format, split.parts, values);
  },
});
