import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { findBase } from '../../launcher/cli/base';
import { UsageError } from '../../launcher/cli/errors';
import { scratchFolder } from '../support/engines';
import { repositoryAt, repositoryOf } from './revisions';

const changedIn = ({ before }) => before.source.details.revision.changedPaths;
const textsOf = ({ source }) =>
  Object.fromEntries(source.paths.map((each) => [each, Buffer.from(source.readSync(each)).toString()]));
const commitOf = (folder, base, more = {}) => findBase(folder, { base, ...more }, 'folder').commit;

function cloneOf({ folder, git }, ...flags) {
  const clone = fs.realpathSync(scratchFolder());
  git('clone', '-q', ...flags, `file://${folder}`, clone);
  return repositoryAt(clone);
}

afterEach(() => vi.unstubAllEnvs());

describe('a revision', () => {
  it('has the older files, whether a change is committed, staged, unstaged or untracked', () => {
    const odd = ['-dash.tf', 'a "b"\n\\ü*.tf', ':(top)x.tf'];
    const older = Object.fromEntries(
      [
        'committed',
        'staged',
        'unstaged',
        'gone/deep/a',
        'renamed',
        'touched',
        'now-a-folder',
        'now-a-file/a',
        ...odd,
      ].map((name) => [name, `old ${name}`]),
    );
    const repository = repositoryOf(older);
    repository.commit({ committed: 'new' });
    repository.write({ staged: 'new' });
    repository.git('add', '-A');
    repository.git('mv', 'renamed', 'other-name');
    repository.write({
      unstaged: 'new',
      'new/untracked': '',
      gone: null,
      touched: older.touched,
      'now-a-folder': null,
    });
    repository.write({
      'now-a-folder/a': '',
      'now-a-file': '',
      ...Object.fromEntries(odd.map((name) => [name, 'new'])),
    });
    fs.utimesSync(path.join(repository.folder, 'touched'), 1, 1);
    const index = () => [
      fs.readFileSync(`${repository.folder}/.git/index`),
      fs.readdirSync(`${repository.folder}/.git`),
    ];
    const untouched = index();

    const sides = repository.sides('HEAD~1');
    expect(textsOf(sides.before)).toEqual(older);
    const added = ['other-name', 'new/untracked', 'now-a-folder/a', 'now-a-file'];
    expect(changedIn(sides)).toEqual([...Object.keys(older).filter((name) => name !== 'touched'), ...added].sort());
    expect(index()).toEqual(untouched);
  });

  it('shares with the work tree what git ignores', () => {
    const repository = repositoryOf({ '.gitignore': '.terraform\nlocal.tfvars\nout\n', 'main.tf': '' });
    repository.write({ '.terraform/modules/vpc/main.tf': 'a', 'local.tfvars': 'b', 'out/main.tf': '' });
    const sides = repository.sides();
    expect(changedIn(sides)).toEqual([]);
    expect(textsOf(sides.before)).toEqual(textsOf(sides.after));
    expect(() => repository.sides('HEAD', 'out')).toThrow(/ignores out/);
  });

  it.each([
    ['autocrlf', {}, { 'core.autocrlf': 'true' }],
    ['attributes', { '.gitattributes': '*.tf text eol=crlf\n' }, {}],
  ])('has the line ends of a checkout, with %s', (_, files, settings) => {
    const repository = repositoryOf(
      { ...files, 'same.tf': 'a\nb\n', 'edited.tf': 'a\nb\n', 'gone.tf': 'c\n' },
      settings,
    );
    repository.write({ 'same.tf': 'a\r\nb\r\n', 'edited.tf': 'a\r\nc\r\n', 'gone.tf': null });
    repository.git('add', 'edited.tf');
    const sides = repository.sides();
    expect(changedIn(sides)).toEqual(['edited.tf', 'gone.tf']);
    expect(textsOf(sides.before)).toMatchObject({
      'same.tf': 'a\r\nb\r\n',
      'edited.tf': 'a\r\nb\r\n',
      'gone.tf': 'c\r\n',
    });
  });

  it('is decrypted as the work tree is', () => {
    const rot13 = 'tr A-Za-z N-ZA-Mn-za-m';
    const files = { '.gitattributes': '*.tfvars filter=crypt\n', 'a.tfvars': 'a = "old"' };
    const repository = repositoryOf(files, { 'filter.crypt.clean': rot13, 'filter.crypt.smudge': rot13 });
    repository.write({ 'a.tfvars': 'a = "new"' });
    expect(textsOf(repository.sides().before)).toEqual(files);
  });

  it('follows its own symbolic links, and none out of the folder', () => {
    const repository = repositoryOf({
      'secret.tf': 'outside',
      'in/v1/a.tf': 'one',
      'in/v2/a.tf': 'two',
      'in/shared.tf': 'old',
      'in/current': { link: 'v1' },
      'in/app/shared.tf': { link: '../shared.tf' },
      'in/app/same.tf': { link: '../v1/a.tf' },
      'in/app/out.tf': { link: '../../secret.tf' },
    });
    repository.write({ 'in/current': { link: 'v2' }, 'in/shared.tf': 'new', 'in/app/out.tf': null });
    repository.write({ 'in/app/same.tf': { link: '../v1/a.tf' } });
    const sides = repository.sides('HEAD', 'in');
    const { source } = sides.before;
    expect(changedIn(sides)).toEqual(['app/out.tf', 'app/shared.tf', 'current', 'current/a.tf', 'shared.tf']);
    expect(source.details.linkedFolders).toEqual({ current: 'v1' });
    expect(['current/a.tf', 'app/shared.tf'].map((each) => `${source.readSync(each)}`)).toEqual(['one', 'old']);
    expect(() => source.readSync('app/out.tf')).toThrow(/leads out/);
    expect(() => source.readSync('../secret.tf')).toThrow(/outside/);
  });

  it('is empty where the folder is new, and is found from a linked work tree and from a hook', () => {
    const repository = repositoryOf({ 'old/main.tf': 'a' });
    const linked = repositoryAt(path.join(fs.realpathSync(scratchFolder()), 'linked'));
    repository.git('worktree', 'add', '-q', linked.folder);
    linked.write({ 'new [x]/deep/main.tf': '', 'old/main.tf': 'b' });
    vi.stubEnv('GIT_DIR', `${repository.folder}/.git/worktrees/linked`);
    expect(linked.sides('main', 'new [x]/deep').before.source.paths).toEqual([]);
    expect(textsOf(linked.sides('main', 'old').before)).toEqual({ 'main.tf': 'a' });
  });

  it('reaches into submodules, and names one that is not checked out', () => {
    const library = repositoryOf({ 'vpc/main.tf': 'old', 'dns/main.tf': 'old', 'same/main.tf': '' });
    const repository = repositoryOf({});
    repository.git('submodule', 'add', '-q', library.folder, 'lib');
    repository.commit();
    const inner = repositoryAt(`${repository.folder}/lib`);
    inner.commit({ 'vpc/main.tf': 'new' });
    repository.commit();
    inner.write({ 'dns/main.tf': 'new' });
    const sides = repository.sides('HEAD~1');
    expect(changedIn(sides)).toEqual(['lib/dns/main.tf', 'lib/vpc/main.tf']);
    expect(textsOf(sides.before)).toMatchObject({ 'lib/dns/main.tf': 'old', 'lib/vpc/main.tf': 'old' });
    expect(changedIn(repository.sides('HEAD~2'))).toContain('lib/same/main.tf');
    expect(changedIn(cloneOf(repository).sides('HEAD~1'))).toEqual(['lib']);
  });

  it('is fetched in a partial clone, or the message says why not', () => {
    const files = (text) => Object.fromEntries(Array.from({ length: 10 }, (_, at) => [`${at}.tf`, `${text} ${at}`]));
    const origin = repositoryOf(files('first'), { 'uploadpack.allowFilter': 'true' });
    origin.commit(files('second'));
    origin.commit(files('third'));
    const clone = cloneOf(origin, '--filter=blob:none');
    expect(textsOf(clone.sides('HEAD~1').before)).toEqual(files('second'));
    fs.rmSync(origin.folder, { recursive: true });
    expect(() => clone.sides('HEAD~2')).toThrow(/partial clone.*without --filter/);
  });
});

describe('the base', () => {
  const origin = repositoryOf({ 'main.tf': '' });
  const start = origin.git('rev-parse', 'HEAD').trim();
  origin.git('tag', '-am', 'Tag', 'v1');
  origin.git('update-ref', 'refs/heads/-x;$(touch`id`)', 'HEAD');
  origin.git('branch', 'topic');
  origin.commit({ 'later.tf': '' });
  origin.git('checkout', '-q', 'topic');
  origin.commit({ 'topic.tf': '' });

  it('is the ref as it is, or on request the commit at which HEAD left it', () => {
    expect(changedIn(origin.sides('main'))).toEqual(['later.tf', 'topic.tf']);
    for (const base of ['main...', 'main...HEAD', 'v1', '-x;$(touch`id`)'])
      expect(commitOf(origin.folder, base)).toBe(start);
    expect(commitOf(origin.folder, 'main', { 'merge-base': true })).toBe(start);
  });

  it.each([
    ['nope', /no branch, tag or commit "nope".*git fetch/],
    ['--output=x', /no branch, tag or commit/],
    ['main\nHEAD', /no branch, tag or commit/],
    ['HEAD:main.tf', /no branch, tag or commit/],
    ['main..topic', /one revision/],
    ['0'.repeat(40), /first push/],
  ])('is wrong use as %j', (base, message) => {
    expect(() => commitOf(origin.folder, base)).toThrow(message);
    expect(() => commitOf(origin.folder, base)).toThrow(UsageError);
  });

  it('gets a remedy that works, where a shallow clone lacks it', () => {
    const clone = cloneOf(origin, '--depth=1');
    expect(() => commitOf(clone.folder, 'HEAD~1')).toThrow(/shallow clone.*--unshallow.*fetch-depth: 0/);
    const remedy = 'fetch --depth=1 origin main:refs/remotes/origin/main';
    expect(() => commitOf(clone.folder, 'origin/main')).toThrow(`"git ${remedy}"`);
    clone.git(...remedy.split(' '));
    expect(changedIn(clone.sides('origin/main'))).toEqual(['later.tf', 'topic.tf']);
    expect(() => commitOf(clone.folder, 'main')).toThrow('Write origin/main.');
    expect(() => commitOf(clone.folder, 'origin/main...')).toThrow(/shallow clone.*HEAD left.*--unshallow/);
  });

  it('says what is missing without a repository, without trust in it, and without git', () => {
    const plain = scratchFolder();
    vi.stubEnv('GIT_CEILING_DIRECTORIES', path.dirname(plain));
    expect(() => commitOf(plain, 'HEAD')).toThrow(/not in the work tree of a git repository/);
    vi.stubEnv('GIT_CONFIG_GLOBAL', `${plain}/none`).stubEnv('GIT_CONFIG_NOSYSTEM', '1');
    vi.stubEnv('GIT_TEST_ASSUME_DIFFERENT_OWNER', '1');
    expect(() => commitOf(origin.folder, 'HEAD')).toThrow(`safe.directory '${origin.folder}'`);
    vi.stubEnv('PATH', plain);
    expect(() => commitOf(origin.folder, 'HEAD')).toThrow(/git is not installed/);
  });
});
