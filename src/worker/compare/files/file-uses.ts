// The files that a block reads or names. What the source leaves open is evaluated.

import { extname, join } from 'pathe';
import { writesFile } from '../../config/arguments';
import { codeFolderOf } from '../../config/model';
import { ANYTHING } from '../../config/path-patterns';
import type { FilesUsed } from '../../facts/facts';
import { filesUsed } from '../../facts/scope/files-used';
import type { GraphNode } from '../../graph/model';
import type { ResolvedRoot } from '../../resolve/resolved-root';
import { findAttribute } from '../../syntax/ast';
import { SourceFile } from '../../syntax/source-file';
import { isRootVariable, repetitionLinks, sourcesOf } from '../changes/inputs';
import {
  evaluatedUses,
  type FileUse,
  isOpen,
  isPath,
  isTemplated,
  isVague,
  locatedUses,
  readsFurtherFiles,
  usesWrittenIn,
  type Written,
} from './written-uses';

/** What a path is made from. */
function sourcesOfPath(node: GraphNode, { argument, expression }: Written): GraphNode[] {
  const text = argument.file.slice(expression);
  const own = node.reads.filter(
    ({ reference }) =>
      reference?.attribute === argument &&
      reference.span.start >= expression.start &&
      reference.span.end <= expression.end,
  );
  return sourcesOf(/\b(each|count)\./.test(text) ? [...own, ...repetitionLinks(node)] : own);
}

function dependsOnInputs({ argument, expression }: Written, sources: readonly GraphNode[]): boolean {
  const text = argument.file.slice(expression);
  const texts = sources.map(({ declaration: { definition } }) => definition.file.slice(definition));
  return sources.some(isRootVariable) || [text, ...texts].some((each) => each.includes('.workspace'));
}

/** The paths that evaluation gives for a use, and the patterns that other values or unknown ones leave open. */
function settled(node: GraphNode, use: Written, found: FilesUsed | undefined): Written[] {
  const known = evaluatedUses(use, found);
  if (!isOpen(use.path)) return [use, ...known];
  const sources = sourcesOfPath(node, use);
  if (found?.isComplete && !dependsOnInputs(use, sources)) return known;
  if (!isVague(use.path)) return [use, ...known];
  // Nothing is known of the path but that other values of it are likely to be of one kind.
  if (use.kind === 'read' && known.length > 0)
    return [...known, ...known.map(({ path }) => ({ ...use, path: ANYTHING + extname(path) }))];
  const isWritten = sources.some(({ declaration }) =>
    declaration.body.attributes.some(({ name }) => writesFile(declaration, name)),
  );
  return isPath(use) && !isWritten && known.length === 0 ? [use] : known;
}

export async function fileUsesOf(revision: ResolvedRoot, node: GraphNode): Promise<FileUse[]> {
  const root = codeFolderOf(revision.graph.root.scope.module);
  const written = usesWrittenIn(root, node);
  // A template may read further files.
  const isEvaluated = ({ path, argument }: Written): boolean => isOpen(path) || isTemplated(argument);
  const asked = new Set(written.filter(isEvaluated).map(({ argument }) => argument));
  const found = asked.size > 0 ? filesUsed((await revision.facts()).tree, node, asked) : undefined;
  const uses = written.flatMap((use) => settled(node, use, found?.get(use.argument)));
  // Where a template reads files by what is not known, it may read any.
  const readsOn = ({ kind, path, argument }: Written): boolean => {
    if (kind !== 'read' || found?.get(argument)?.isComplete !== false || !isTemplated(argument)) return false;
    const template = revision.project.has(join(root, path)) && revision.project.readTextSync(join(root, path));
    return template instanceof SourceFile && readsFurtherFiles(template.text);
  };
  for (const use of uses.filter(readsOn)) uses.push({ ...use, path: ANYTHING });
  return locatedUses(root, uses);
}

/** Whether a call's source would lie in the revision, had Kerf been given more of it. */
export function hasUnseenSource({ opaque, declaration }: GraphNode): boolean {
  const source = opaque ? findAttribute(declaration.body, 'source')?.value : undefined;
  return source !== undefined && (source.kind !== 'string' || /^\.{0,2}[/\\]/.test(source.value));
}
