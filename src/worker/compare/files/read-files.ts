// A block also changes when a file that it reads or names does: a template, a policy, a function's source.

import { isVarFile } from '../../config/file-names';
import { codeFolderOf, type Declaration } from '../../config/model';
import type { GraphNode } from '../../graph/model';
import { groupBy } from '../../lib/group-by';
import { remembered } from '../../lib/remembered';
import type { Change } from '../../protocol/project';
import type { ResolvedRoot } from '../../resolve/resolved-root';
import { parseTemplateText } from '../../syntax/parse';
import { SyntaxFault } from '../../syntax/scanner';
import { SourceFile } from '../../syntax/source-file';
import { type FoundContent, type Sides, shown } from '../changes/model';
import { diffTrees } from '../diff';
import type { Difference, Rule } from '../differ';
import { goesToProvider, isReadAsData } from '../rules/documents';
import { expressionTree } from '../tree/from-syntax';
import { type ComparedTree, type SourceSpan, tree } from '../tree/tree';
import { FilePairs, holds, rebased } from './file-pairs';
import { fileUsesOf } from './file-uses';
import { type FileUse, mayUseFiles, startsAtCode } from './written-uses';

export interface DifferingFile {
  use: FileUse;
  paths: Sides<string>;
  change: Change;
}

/** For one argument. A folder may hold thousands. */
const MOST_LISTED = 20;
const BYTE_FOR_BYTE = /(md5|sha\d+|filebase64)\s*\(/;
const NOT_DECODED = /(?<!(json|yaml)decode\s*\(\s*)\b(template)?file\s*\(/;
const GUARDED = /\b(fileexists|try|can)\s*\(/;
const HAPPENED: Partial<Record<Change, string>> = { added: 'is new', removed: 'is gone', changed: 'differs' };

const textOf = ({ argument }: FileUse): string => argument.file.slice(argument.value);
const whole = (file: SourceFile): SourceSpan => ({ file, start: 0, end: file.text.length });

function contentTree(file: SourceFile, use: FileUse): ComparedTree {
  const template = textOf(use).includes('templatefile') ? parseTemplateText(file.text) : undefined;
  return template && !(template instanceof SyntaxFault) ? expressionTree(template, file) : tree('string', file.text);
}

function noteOn({ use: { kind }, paths, change }: DifferingFile): string {
  const verb = kind === 'read' ? 'reads' : kind === 'listed' ? 'looks for' : 'names';
  return `A file that it ${verb} ${HAPPENED[change]}: ${paths.after}`;
}

const usesByRoot = new WeakMap<ResolvedRoot, Promise<Map<GraphNode, FileUse[]>>>();

/** It depends on one revision alone, so it need not wait for the other. */
export const usesIn = (revision: ResolvedRoot): Promise<Map<GraphNode, FileUse[]>> =>
  remembered(usesByRoot, revision, async () => {
    const uses = new Map<GraphNode, FileUse[]>();
    for (const node of revision.graph.nodes.filter(mayUseFiles)) {
      const own = await fileUsesOf(revision, node);
      if (own.length > 0) uses.set(node, own);
    }
    return uses;
  });

export class ReadFiles {
  /** The paths whose changes are those of a block, or of no block since it writes them. */
  readonly accounted = new Set<string>();
  /**
   * Addresses with an argument, whose files lie `outside` the opened folders or are `absent` from both; and changed
   * files that it is `possible` for a block to read.
   */
  readonly unseen = { outside: new Set<string>(), absent: new Set<string>(), possible: new Set<string>() };
  readonly #written: Set<string>;

  private constructor(
    readonly pairs: FilePairs,
    /** By node of either revision, with the paths of that revision. */
    readonly uses: Sides<ReadonlyMap<GraphNode, FileUse[]>>,
  ) {
    const writtenIn = (side: typeof uses.after): string[] =>
      [...side.values()].flat().flatMap(({ kind, path }) => (kind === 'written' ? path : []));
    this.#written = new Set([...writtenIn(uses.before).map((path) => pairs.inPresent(path)), ...writtenIn(uses.after)]);
    for (const path of this.#written) this.accounted.add(path);
  }

  static async of(revisions: Sides<ResolvedRoot>): Promise<ReadFiles> {
    const [before, after] = await Promise.all([usesIn(revisions.before), usesIn(revisions.after)]);
    return new ReadFiles(new FilePairs(revisions), { before, after });
  }

  areUsedBy({ before, after }: Sides<GraphNode>): boolean {
    return this.uses.before.has(before) || this.uses.after.has(after);
  }

  async changedFor(nodes: Sides<GraphNode>): Promise<DifferingFile[]> {
    const { pairs } = this;
    // A module's own files go with it when its folder moves.
    const [was, is] = [codeFolderOf(nodes.before.scope.module), codeFolderOf(nodes.after.scope.module)];
    const inPresent = (path: string): string => (holds(was, path) ? rebased(path, was, is) : pairs.inPresent(path));
    const inBaseline = (path: string): string => (holds(is, path) ? rebased(path, is, was) : pairs.inBaseline(path));
    const older = (this.uses.before.get(nodes.before) ?? []).map((use) => ({ ...use, path: inPresent(use.path) }));
    const newer = this.uses.after.get(nodes.after) ?? [];
    for (const use of newer) this.#noteUnseen(nodes.after, use, inBaseline(use.path));
    const changed = new Map<string, DifferingFile>();
    const compare = async (use: FileUse, path: string): Promise<void> => {
      const paths = { before: inBaseline(path), after: path };
      const change = await pairs.changeOf(path, paths.before);
      if (!change || (use.kind === 'listed' && change === 'changed')) return;
      this.accounted.add(path);
      const key = `${use.via} ${path}`;
      if (use.kind === 'read' || !changed.has(key)) changed.set(key, { use, paths, change });
    };
    await Promise.all(
      [...newer, ...older]
        .filter(({ isCertain, path }) => isCertain && pairs.covers(path))
        .flatMap((use) =>
          (use.kind === 'folder' ? pairs.below(use.path) : [use.path])
            .filter((path) => !this.#written.has(path))
            .map((path) => compare(use, path)),
        ),
    );
    return [...changed.keys()].sort().flatMap((key) => changed.get(key) ?? []);
  }

  async describe(files: readonly DifferingFile[], rules: Rule[], reader: Declaration): Promise<FoundContent> {
    const differences: Difference[] = [];
    const exhibits: FoundContent['exhibits'][number][] = [];
    for (const [via, group] of groupBy(files, ({ use }) => use.via)) {
      const note = (text: string, ignoredBy: number | undefined): void =>
        void differences.push({ path: [{ key: via }], before: undefined, after: undefined, note: text, ignoredBy });
      const holding = (content: ComparedTree): ComparedTree => ({
        ...tree('body'),
        entries: new Map([[via, content]]),
      });
      const asWhole = diffTrees(holding(tree('invalid', 'before')), holding(tree('invalid', 'after')), { rules });
      let listed = 0;
      for (const file of group) {
        const { use } = file;
        const texts = await this.#texts(file);
        const isData = texts && !BYTE_FOR_BYTE.test(textOf(use));
        const inData = isData
          ? diffTrees(holding(contentTree(texts.before, use)), holding(contentTree(texts.after, use)), { rules })
          : [];
        const isOnlyData = (goesToProvider(reader) && isReadAsData(via)) || !NOT_DECODED.test(textOf(use));
        const found = inData.length > 0 || (isData && isOnlyData) ? inData : asWhole;
        if (found.length === 0) continue;
        const ignoredBy = shown(found).length === 0 ? found[0]?.ignoredBy : undefined;
        if (ignoredBy === undefined && ++listed > MOST_LISTED) continue;
        note(noteOn(file), ignoredBy);
        if (texts && !/\bsensitive\s*\(/.test(textOf(use)) && !isVarFile(file.paths.after))
          exhibits.push({ before: whole(texts.before), after: whole(texts.after), argument: via });
      }
      if (listed > MOST_LISTED) note(`And ${(listed - MOST_LISTED).toLocaleString('en')} more.`, undefined);
    }
    return { differences, exhibits };
  }

  async #texts({ use, paths, change }: DifferingFile): Promise<Sides<SourceFile> | undefined> {
    if (use.kind !== 'read' || change !== 'changed') return undefined;
    const { revisions } = this.pairs;
    const before = await revisions.before.project.readText(paths.before);
    const after = await revisions.after.project.readText(paths.after);
    return before instanceof SourceFile && after instanceof SourceFile ? { before, after } : undefined;
  }

  #noteUnseen({ address }: GraphNode, use: FileUse, older: string): void {
    const { pairs } = this;
    const { kind, path, isCertain, via, argument } = use;
    if (kind === 'written' || this.#written.has(path)) return;
    if (!pairs.covers(path)) this.unseen.outside.add(`${address}.${via}`);
    else if (isCertain && kind !== 'listed' && !GUARDED.test(textOf(use))) {
      const isPath = kind === 'read' || (startsAtCode(argument) && /file|source|chart/.test(argument.name));
      if (
        isPath &&
        pairs.below(path).length === 0 &&
        !pairs.revisions.before.project.has(older) &&
        !path.includes('.terraform/')
      )
        this.unseen.absent.add(`${address}.${via}`);
    }
  }
}
