// A path in any text of a root may reach a provider, a hook or a script, by ways that no other rule follows.
import { dirname, join } from 'pathe';
import { filesNear } from '../backend/nearby-files';
import { fits, holds } from '../compare/files/file-pairs';
import { isOpen, isVague } from '../compare/files/written-uses';
import { isVarFile } from '../config/file-names';
import { codeFolderOf } from '../config/model';
import { ANYTHING } from '../config/path-patterns';
import { tidyFolder } from '../config/sources';
import { remembered } from '../lib/remembered';
import type { Reason } from '../protocol/affected';
import { SourceFile } from '../syntax/source-file';
import type { Unit } from '../terragrunt/unit';
import { inDoubt, type RootInputs } from './root-inputs';

const COMMENT = /^[ \t]*(?:#|\/\/).*/gm;
const SEARCH_ABOVE = /(?:\$\{\s*)?find_in_parent_folders\(\s*"([^"$\n]+)"[^()\n]*\)(?:\s*\})?/g;
const GAP = /\$\{[^{}\n]{0,200}\}/g;
const WORD = new RegExp(
  `(?:(?<=["'])|(?=\\$\\{)|(?<=[\\s=])(?=\\.\\.?/))(?:${GAP.source}|[^\\s"'\\\\$;&|()<>,=:\`{}[\\]])+`,
  'g',
);

interface Mention {
  /** The interpolation that it starts with. Empty if there is none. */
  anchor: string;
  /** The rest, with ANYTHING in the place of what is computed. */
  path: string;
}

const mentionsByFile = new WeakMap<SourceFile, Mention[]>();

function mentionsIn(file: SourceFile): Mention[] {
  return remembered(mentionsByFile, file, () => {
    const words = file.text.replace(COMMENT, '').replace(SEARCH_ABOVE, ' ./$1').match(WORD);
    return [...new Set(words)].flatMap((word) => {
      const anchor = /^\$\{[^{}]*\}(?=\/)/.exec(word)?.[0] ?? '';
      const path = word.slice(anchor.length).replace(GAP, ANYTHING).replaceAll('*', ANYTHING);
      const isPath = /[./]/.test(path) && !isVague(path) && (anchor || !path.startsWith('/'));
      return isPath ? { anchor, path } : [];
    });
  });
}

function inModules({ root, codeFolder, side: { project }, folder }: RootInputs): string[] {
  const varFiles = filesNear(project, folder).filter(isVarFile);
  const sources = [
    ...root.modules.flatMap((module) => module.files.map(({ file }) => ({ file, own: codeFolderOf(module) }))),
    ...varFiles.map((path) => ({ file: project.readTextSync(path), own: codeFolder })),
  ];
  return sources.flatMap(({ file, own }) =>
    (file instanceof SourceFile ? mentionsIn(file) : []).flatMap(({ anchor, path }) => {
      if (isOpen(path) || (anchor && !/\bpath\.(module|root|cwd)\b/.test(anchor))) return [];
      return join(anchor.includes('path.module') ? own : codeFolder, path);
    }),
  );
}

function inUnit({ folder, configFiles, working, environment }: Unit): string[] {
  const { evaluation } = working.unit;
  const upwards = [folder];
  for (let at = folder; at !== '.'; at = dirname(at)) upwards.push(dirname(at));
  return configFiles.flatMap(({ file }) =>
    mentionsIn(file).flatMap(({ anchor, path }) => {
      const starts = /^\$\{\s*get_terragrunt_dir\(\)\s*\}$/.test(anchor) ? [folder] : [...upwards, dirname(file.path)];
      const paths = starts.map((start) => tidyFolder(join(start, path)));
      if (!isOpen(path)) return paths.filter((each) => evaluation.exists(each)).slice(0, anchor ? undefined : 1);
      // Evaluation has told which file is meant, unless another environment gives another.
      const isSettled =
        environment.size === 0 && [...evaluation.pathsRead].some((read) => paths.some((each) => fits(each, read)));
      return isSettled || path.endsWith(ANYTHING) ? [] : paths;
    }),
  );
}

export function mentionReasons(inputs: RootInputs): Reason[] {
  const { side, unit, folders } = inputs;
  const files = side.changed.filter(({ isThere, isCode, isProse }) => isThere && !isCode && !isProse);
  if (files.length === 0) return [];
  const mentioned = [...new Set([...inModules(inputs), ...(unit ? inUnit(unit) : [])].map(tidyFolder))].filter(
    (path) => ![...folders].some((folder) => holds(path, folder)),
  );
  return files
    .filter(({ path, owner }) =>
      mentioned.some((each) => {
        if (each === path) return true;
        // A folder or a pattern that takes in other roots is about those roots, and not about their files.
        if (isOpen(each))
          return fits(each, path) && (!side.roots.has(owner ?? '') || holds(owner ?? '.', inputs.folder));
        return holds(each, path) && !(owner && holds(each, owner));
      }),
    )
    .map((file) => inDoubt('file', file, 'A path in its code or values leads to'));
}
