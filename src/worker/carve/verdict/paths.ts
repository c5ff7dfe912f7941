// Paths that cannot go with a part, and files that have to.
import { leavesFolder } from '../../config/path-patterns';
import { routeTo } from '../../graph/traverse';
import type { Finding } from '../../protocol/split';
import { isRedirected, isStatePath, type PathUse, pathsOf, shownPath, writtenBy } from '../model/files/paths';
import { blocker, leave, warning } from '../model/finding';
import type { SplitModel } from '../model/split-model';

const isConfiguration = (path: string): boolean => /^[^/]*\.(tf|tofu)(\.json)?$/.test(path);

function obstacle(use: PathUse, isOpenedFolder: boolean): string | undefined {
  const { kind, pattern } = use;
  if (isRedirected(use)) return undefined;
  if (leavesFolder(pattern)) {
    return isOpenedFolder
      ? 'lies outside the opened folder, and would have another relative path from a new root inside it. Open the parent folder, so that the new root can go beside this one.'
      : undefined;
  }
  if (kind === 'read' && isConfiguration(pattern))
    return "is the root's own code, which is not the same in the new root. Write the present value in its place first.";
  if (kind === 'lost') return 'is a module that Kerf cannot see, so it cannot be copied. See the problems list.';
  return kind === 'state' || (kind === 'read' && isStatePath(pattern))
    ? 'is a state file inside the root, which cannot be copied. Name it by a path that both roots share.'
    : undefined;
}

export function pathBlockers({ graph, module, boundary }: SplitModel): Finding[] {
  const isOpenedFolder = module.folder === '.';
  return boundary.moving.flatMap((side) =>
    [...side.reached].flatMap(([node, link]) => {
      const use = pathsOf(graph, node).find((each) => obstacle(each, isOpenedFolder));
      if (!use) return [];
      const chain = link ? routeTo(side, link) : [];
      const detail = `${node.address} needs ${shownPath(use.pattern)}, which ${obstacle(use, isOpenedFolder)}`;
      const place = use.argument.file.place(use.argument.value);
      const about = { part: side.part.key, chain, place, cures: leave([chain[0]?.from.top ?? node]) };
      return blocker('outside-path', 'A path cannot go with the carve', detail, about);
    }),
  );
}

export function writtenFileWarnings(model: SplitModel): Finding[] {
  const moving = new Set(model.boundary.moving.flatMap(({ part }) => [...part.members]));
  const read = new Set(model.readsOf('bridged').map(({ block }) => block));
  return [...new Set([...moving, ...read])].flatMap((block) =>
    writtenBy(model.graph, block).map(({ pattern, argument }) => {
      const sentences = [
        `${block.address} writes ${shownPath(pattern)}.`,
        moving.has(block) && 'It is made again in the new root unless it is there too, so the hand-over copies it.',
        read.has(block) && 'If another root reads the file by this path, it finds a copy that nothing keeps current.',
      ];
      const place = argument.file.place(argument.value);
      return warning(
        'written-file',
        'A file that a resource writes has to be copied',
        sentences.filter(Boolean).join(' '),
        { place },
      );
    }),
  );
}
