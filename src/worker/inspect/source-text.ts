// A whole file for the source view: its text without secrets, and where each reference in it leads.
import type { Estate } from '../config/estate';
import type { ModuleScope, Root } from '../config/model';
import { secretsIn } from '../config/secrets';
import type { Graph } from '../graph/model';
import type { SourceLink, SourceText } from '../protocol/inspect';
import type { Span } from '../syntax/ast';
import type { SourceFile } from '../syntax/source-file';

/** Other files, such as state and templates, may hold secrets that Kerf cannot find. */
const SHOWN_FILE = /\.(tf|tofu)(vars)?(\.json)?$/;

/** The file as the graph was built from it, or the reason that it cannot be shown. */
export async function findFile(estate: Estate, root: Root, path: string): Promise<SourceFile | string> {
  for (const { files } of root.modules) for (const { file } of files) if (file.path === path) return file;
  if (!SHOWN_FILE.test(path)) return 'Kerf shows only configuration files and var files.';
  if (!estate.has(path)) return 'The opened folder has no such file.';
  const read = await estate.readText(path);
  return 'text' in read ? read : `${read.summary}. ${read.detail}`;
}

/** A digit and spaces stand in for each secret, so that the text around it still reads as HCL or JSON. */
function blankOut(text: string, secrets: readonly Span[]): string {
  let blanked = '';
  for (const { start, end } of secrets) {
    blanked += `${text.slice(blanked.length, start)}0${text.slice(start + 1, end).replace(/[^\n]/g, ' ')}`;
  }
  return blanked + text.slice(blanked.length);
}

function linksIn(graph: Graph, scope: ModuleScope, path: string): SourceLink[] {
  const links: SourceLink[] = [];
  for (const { reference, reader, to } of graph.links) {
    if (reader.scope !== scope || reference?.file.path !== path) continue;
    links.push({ start: reference.span.start, end: reference.span.end, address: to.address });
  }
  links.sort((first, second) => first.start - second.start);
  return links.filter(({ start, end }, index) => start < end && start >= (links[index - 1]?.end ?? 0));
}

export function sourceTextOf(graph: Graph, file: SourceFile, call: string): SourceText {
  const scopes = graph.root.scopes.filter(({ module }) => module.files.some((each) => each.file === file));
  const scope = scopes.find(({ prefix }) => prefix === `${call}.`) ?? scopes[0];
  const secrets = secretsIn(graph.root, file);
  return {
    file: file.path,
    text: blankOut(file.text, secrets),
    secrets,
    links: scope ? linksIn(graph, scope, file.path) : [],
    module: scope?.prefix.slice(0, -1),
    calls: scopes.length,
  };
}
