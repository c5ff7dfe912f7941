// A folder of a real repository beside one of its revisions, as the commands see them.
import fs from 'node:fs';
import path from 'node:path';
import { findBase, projectAtBase } from '../../launcher/cli/base';
import { projectOnDisk } from '../../launcher/disk-project';
import { run, scratchFolder } from '../support/engines';

const IDENTITY = ['-c', 'user.name=Kerf', '-c', 'user.email=kerf@example.invalid', '-c', 'commit.gpgSign=false'];

/** In `files`, null deletes a path, and `{ link }` makes a symbolic link. */
function write(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.rmSync(file, { recursive: true, force: true });
    if (content === null) continue;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (typeof content.link === 'string') fs.symlinkSync(content.link, file);
    else fs.writeFileSync(file, content);
  }
}

export function repositoryAt(folder) {
  const git = (...args) => run(folder, 'git', ...IDENTITY, '-c', 'protocol.file.allow=always', ...args);
  return {
    folder,
    git,
    write: (files) => write(folder, files),
    commit(files = {}, subject = 'Change') {
      write(folder, files);
      git('add', '-A');
      git('commit', '-qm', subject, '--allow-empty');
    },
    sides(base = 'HEAD', inside = '.') {
      const found = findBase(path.join(folder, inside), { base }, 'folder');
      const after = projectOnDisk(found.real);
      return { before: projectAtBase(found, found.real, after), after };
    },
  };
}

/** With one commit on `main`. */
export function repositoryOf(files, settings = {}) {
  const repository = repositoryAt(fs.realpathSync(scratchFolder()));
  repository.git('init', '-qb', 'main', '--template=');
  for (const [name, value] of Object.entries(settings)) repository.git('config', name, value);
  repository.commit(files, 'Start');
  return repository;
}
