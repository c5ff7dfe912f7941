// Where the new root goes.
import { dirname, isAbsolute, join } from 'pathe';
import type { Estate } from '../../config/estate';
import { tidyFolder } from '../../config/sources';
import { NEW_ROOT_QUESTION } from '../../protocol/split';
import type { Cut } from '../verdict/cut';
import { isOccupied } from '../verdict/new-root';
import { leavesFolder } from '../verdict/path-patterns';
import { isRedirected, pathsOf, shownPath } from '../verdict/paths';
import { type Form, required } from './form';

const PLAIN_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_ .@+-]*$/u;

function findProblem(estate: Estate, { graph, taken }: Cut, path: string): string | undefined {
  if (isAbsolute(path) || leavesFolder(path) || path === '.') return 'Give a new folder inside the opened one.';
  if (!path.split('/').every((name) => PLAIN_NAME.test(name))) {
    return 'A folder name may hold letters, digits, spaces and _ . @ + -, and starts with a letter, a digit or _.';
  }
  if (isOccupied(estate, path)) return `${path} exists already.`;
  for (let above = dirname(path); above !== '.'; above = dirname(above)) {
    if (estate.has(above)) return `${above} is a file.`;
  }
  const root = graph.root.scope.module.folder;
  const shared = [...taken.keys()]
    .flatMap((node) => pathsOf(graph, node))
    .filter((use) => !isRedirected(use))
    .find(({ pattern }) => leavesFolder(pattern) && join(root, pattern) !== join(path, pattern));
  return (
    shared &&
    `The carve names ${shownPath(shared.pattern)}, which would lead elsewhere from there, and changing the path could replace objects. Choose a folder beside the old root.`
  );
}

export function askDestination(form: Form, estate: Estate, cut: Cut, suggested: string): string {
  const field = {
    id: NEW_ROOT_QUESTION,
    group: 'New root',
    label: 'Folder',
    help: 'Relative to the opened folder. Its last part names the new root.',
  };
  return tidyFolder(
    form.ask(field, suggested, (answer) => required(answer) ?? findProblem(estate, cut, tidyFolder(answer))),
  );
}
