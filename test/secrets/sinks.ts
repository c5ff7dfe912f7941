// Everything that the worker gives the page to show, copy or export, by the name of the place where it is shown.
import { request } from '../view/support';

const each = (items, ask) => Promise.all(items.map(ask));

export async function everythingShown(engine, files) {
  const json = await (await engine.exportSplit({ parts: [] })).text();
  const addresses = JSON.parse(json).nodes.map(({ address }) => address);
  const sources = await each(Object.keys(files), (path) => engine.sourceText(path, ''));
  const relations = await each(addresses, (address) => engine.nodeRelations(address, 'reads', 50));
  const pairs = relations.flatMap(({ mentions }, at) => mentions.items.map(({ address }) => [addresses[at], address]));
  const links = sources.flatMap(({ file, module, links = [] }) => links.map(({ start }) => [module, file, start]));
  const problems = await engine.diagnostics();
  const view = request({ referrers: true, grouping: 'file' });
  const picture = (format) => engine.exportPicture(view, { format, extent: 'root', parts: [] });
  return {
    json,
    sources,
    relations,
    problems: [problems, await engine.earlyDiagnostics()],
    lines: await each(problems, ({ place }) => place && engine.markedLine(place)),
    inspector: await each(addresses, (address) => engine.inspectNode(address)),
    values: await each(addresses, (address) => engine.nodeFacts(address, 0)),
    explanations: await each(pairs, ([from, to]) => engine.explainDependency(from, to, 20)),
    routes: await each(pairs, ([from, to]) => engine.listRoutes(request({ lens: { kind: 'route', from, to } }), 20)),
    tooltips: await each(links, (link) => engine.referenceValue(...link)),
    inputs: await engine.describeInputs(),
    search: await each(['canary', 'r1'], (query) => engine.searchRoot(query)),
    canvas: await engine.drawView(view),
    pictures: await each(['svg', 'dot', 'mermaid'], picture),
  };
}

export async function everythingCompared(engine) {
  const report = await engine.changeReport();
  const details = await each(report.entries, ({ address }) => engine.changeDetail(address));
  return { report, details, markdown: await engine.changesAsMarkdown() };
}

/** The text in an answer, a string a line. */
export const textOf = (answer) =>
  typeof answer === 'string'
    ? answer
    : Object.values(answer ?? {})
        .map(textOf)
        .join('\n');
