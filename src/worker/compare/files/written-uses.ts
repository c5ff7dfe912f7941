// The files that a block reads or names, as far as its source shows. It needs neither a graph nor values.

import { dirname, extname, isAbsolute, join } from 'pathe';
import { forEachArgument, isProvisioning, readsFile, writesFile } from '../../config/arguments';
import { type Declaration, definitionsOf, type ModuleScope } from '../../config/model';
import { ANYTHING, pathPatterns } from '../../config/path-patterns';
import { tidyFolder } from '../../config/sources';
import type { FilesUsed } from '../../facts/facts';
import type { GraphNode } from '../../graph/model';
import { remembered } from '../../lib/remembered';
import type { Attribute, Body, Expression } from '../../syntax/ast';
import { forEachChild } from '../../syntax/walk';

export type UsingBlock = Pick<GraphNode, 'kind' | 'declaration' | 'scope' | 'opaque'>;

export interface FileUse {
  /**
   * A function reads a file, or only lists it or asks whether it is there. A provider or a command is given a `named`
   * path, or a `folder`, which may also be a file.
   */
  kind: 'read' | 'listed' | 'named' | 'folder' | 'written';
  /** Relative to the opened folder. Only a path that is not certain may hold ANYTHING. */
  path: string;
  /** False if it is used only with other inputs, or for all that Kerf knows. */
  isCertain: boolean;
  argument: Attribute;
  /** The top-level argument or block that holds it. */
  via: string;
}

/** A use as the source shows it, relative to the root. */
export type Written = Omit<FileUse, 'isCertain'> & { expression: Expression };

const MAY_USE_FILES = /file|path|source|dir|chart|context|folder|program|command|script/;
const TAKES_FOLDER = /dir|source|chart|context|folder|^path$/;
const RUNS = /program|command|^(args|inline|interpreter)$/;
/** Programs that find their own input in the folder where they run. */
const BUILD_TOOL =
  /(^|[\s;&|(])(g?make|just|task|rake|npm|npx|yarn|pnpm|go|cargo|mvn|gradle|dotnet|bazel|poetry|docker|docker-compose|podman|packer|ansible-playbook|helmfile|kustomize|skaffold)(\s|$)/;
const FROM_CODE_FOLDER = /\bpath\.(module|root|cwd)\b/;

const mentions = new WeakMap<Declaration, boolean>();

export const mayUseFiles = ({ kind, declaration }: UsingBlock): boolean =>
  kind !== 'expansion' &&
  remembered(mentions, declaration, () =>
    definitionsOf(declaration).some((each) => MAY_USE_FILES.test(each.file.slice(each))),
  );

// Not its value's text, which would parse every argument of a root.
export const startsAtCode = (argument: Attribute): boolean => FROM_CODE_FOLDER.test(argument.file.slice(argument));

export const isOpen = (pattern: string): boolean => pattern.includes(ANYTHING);
export const isVague = (pattern: string): boolean => isOpen(pattern) && !/[^./]/.test(pattern.replaceAll(ANYTHING, ''));
const isRelative = (path: string): boolean => path !== '' && !isAbsolute(path) && !/^~|:\/\/|\n/.test(path);
export const isTemplated = (argument: Attribute): boolean => argument.file.slice(argument).includes('templatefile');
/** Whether it is certainly a path that a use gives, whatever its value is. */
export const isPath = ({ kind, argument }: Written): boolean =>
  kind === 'read' || kind === 'listed' || /^source_(dir|file|path)$/.test(argument.name);
export const readsFurtherFiles = (template: string): boolean => /[$%]\{[^}]*file\w*\s*\(/.test(template);
const isCommand = ({ argument, via, path }: Written): boolean =>
  RUNS.test(argument.name) || RUNS.test(via) || /\s/.test(path);
/** A program may take any of its inputs for a path. */
const isProgramInput = ({ name }: Attribute): boolean => name === 'query' || name === 'environment';

/** Whether a provider, a command or a module that Kerf cannot read gets the argument, and may read what it names. */
export function isGivenAway({ kind, declaration, opaque }: UsingBlock, { name }: Attribute): boolean {
  const isTaken = kind === 'module' ? opaque && name !== 'source' : kind === 'provider' || declaration.type !== '';
  return Boolean(isTaken) && declaration.type !== 'terraform_remote_state' && !/^(output|dest)|description/.test(name);
}

/** What an argument's name says of the path in it. */
function namingOf(node: UsingBlock, argument: Attribute, via: string): FileUse['kind'] | undefined {
  const { declaration } = node;
  const { name } = argument;
  if (writesFile(declaration, name)) return 'written';
  if (!isGivenAway(node, argument)) return;
  if (isProgramInput(argument) && (isProvisioning(via) || /^(external$|shell_)/.test(declaration.type)))
    return 'folder';
  if (TAKES_FOLDER.test(name) || (name.includes('path') && startsAtCode(argument))) return 'folder';
  return MAY_USE_FILES.test(name) || RUNS.test(name) || RUNS.test(via) || startsAtCode(argument) ? 'named' : undefined;
}

function usesInSource(
  root: string,
  scope: ModuleScope,
  body: Body,
  naming: (argument: Attribute, via: string) => FileUse['kind'] | undefined,
): Written[] {
  const uses: Written[] = [];
  const patternsOf = (expression: Expression): string[] => pathPatterns(root, scope, expression);
  forEachArgument(body, (argument, via) => {
    const add = (kind: FileUse['kind'], expression: Expression, paths: string[]): void => {
      for (const path of paths) uses.push({ kind, path, argument, via, expression });
    };
    function visit(expression: Expression, named: FileUse['kind'] | undefined): void {
      const name = expression.kind === 'call' && readsFile(expression.name) ? expression.name : '';
      const [path, glob] = name && expression.kind === 'call' ? expression.args : [];
      const isCollection = expression.kind === 'tuple' || expression.kind === 'object';
      if (path) {
        const globs = name.endsWith('fileset') && glob ? patternsOf(glob) : undefined;
        const ends = globs?.map((end) => `/${end.replace(/\*\*\/|[*?]|\{.*\}|\[.*\]/g, ANYTHING)}`) ?? [''];
        const paths = patternsOf(path).flatMap((start) => ends.map((end) => start + end));
        add(/(set|exists)$/.test(name) ? 'listed' : 'read', path, paths);
      } else if (named && !isCollection) add(named, expression, patternsOf(expression));
      forEachChild(expression, (child) => visit(child, isCollection ? named : undefined));
    }
    const named = naming(argument, via);
    if (named || /file|exists/.test(argument.file.slice(argument))) visit(argument.value, named);
  });
  return uses;
}

/** A command names files among its words, and a program may load those that lie beside it. */
function usesOfCommand(use: Written, folders: readonly string[]): (Written & { isGuess?: boolean })[] {
  const words = use.path.split(/[\s"'=;&|()]+/).filter((word) => /[./]/.test(word) && isRelative(word));
  const paths = words.filter((word) => !isVague(word)).flatMap((word) => folders.map((folder) => join(folder, word)));
  const beside = paths.map((path) => (isProvisioning(use.via) || !extname(path) ? path : dirname(path)));
  const built = BUILD_TOOL.test(use.path) ? folders : [];
  return [
    ...paths.map((path): Written => ({ ...use, kind: 'named', path })),
    ...[...beside, ...built].map((path) => ({ ...use, kind: 'folder' as const, path, isGuess: true })),
  ];
}

function located(root: string, uses: readonly (Written & { isGuess?: boolean })[]): FileUse[] {
  const distinct = new Map<string, FileUse>();
  for (const { kind, path: written, argument, via, isGuess } of uses) {
    if (!isRelative(written)) continue;
    const path = tidyFolder(written.startsWith(ANYTHING) ? written : join(root, written));
    const isCertain =
      !isOpen(path) && !isGuess && argument.name !== 'working_dir' && !(kind === 'folder' && isProgramInput(argument));
    distinct.set([kind, via, isCertain, path].join(' '), { kind, path, isCertain, argument, via });
  }
  return [...distinct.values()];
}

/** `root` is the folder that relative paths start from. */
export const usesWrittenIn = (root: string, block: UsingBlock): Written[] =>
  usesInSource(root, block.scope, block.declaration.body, (argument, via) => namingOf(block, argument, via));

/** The same use once for each path that evaluation gives it. */
export function evaluatedUses(use: Written, found: FilesUsed | undefined): Written[] {
  const paths = use.kind === 'read' ? found?.read : use.kind === 'listed' ? found?.listed : found?.texts;
  return [...(paths ?? [])].map((path) => ({ ...use, path }));
}

/** The uses of one block, with the files that its commands name, relative to the opened folder. */
export function locatedUses(root: string, uses: readonly Written[]): FileUse[] {
  const folders = ['.', ...uses.filter(({ argument }) => argument.name === 'working_dir').map(({ path }) => path)];
  return located(
    root,
    uses.flatMap((use) => (use.kind === 'named' && isCommand(use) ? [use, ...usesOfCommand(use, folders)] : use)),
  );
}

/** What the functions in an import block may read. It is no node, so nothing can be marked for it. */
export function fileUsesOfImport(root: string, scope: ModuleScope, block: Body): FileUse[] {
  const uses = usesInSource(root, scope, block, () => undefined).map((use) => ({ ...use, isGuess: true }));
  return located(root, uses);
}
