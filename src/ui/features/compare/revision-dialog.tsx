// Under the launcher, a baseline is chosen from the repository's branches and commits.
import { Command } from 'cmdk';
import { FolderOpen } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { dateAndTime, messageOf } from '../../../worker/lib/wording';
import type { History } from '../../../worker/protocol/launcher';
import { Button } from '../../kit/button';
import styles from '../../kit/command.module.css';
import { Switch } from '../../kit/controls';
import { Dialog } from '../../kit/dialog';
import { Notice } from '../../kit/status';
import { openRevision } from '../../state/comparison';
import type { Repository } from '../../state/project';
import own from './compare.module.css';

/** Until the user searches, so that the commits stay in sight. */
const FIRST_BRANCHES = 4;
const USUAL_BRANCH = /^(origin\/)?(main|master|trunk|develop)$/;
const dateOf = (seconds: number): string => dateAndTime(seconds * 1000);

interface Choice {
  ref: string;
  title: string;
  detail: string;
}

function choicesOf({ branches, commits }: History, search: string): [heading: string, choices: Choice[]][] {
  const typed = search.trim();
  const fits = ({ ref, title }: Choice): boolean => `${ref} ${title}`.toLowerCase().includes(typed.toLowerCase());
  const last = { ref: 'HEAD', title: 'The last commit', detail: 'HEAD · Shows what is not committed yet' };
  const ofBranches = branches
    .toSorted((one, other) => Number(USUAL_BRANCH.test(other.name)) - Number(USUAL_BRANCH.test(one.name)))
    .map(({ name, time, isCurrent }) => ({
      ref: name,
      title: name,
      detail: `${isCurrent ? 'Checked out · ' : ''}${dateOf(time)}`,
    }))
    .filter(fits);
  const ofCommits = commits
    .map(({ id, time, subject }) => ({
      ref: id,
      title: subject,
      detail: `${id.slice(0, 7)} · ${dateOf(time)}`,
    }))
    .filter(fits);
  const shownBranches = typed ? ofBranches : ofBranches.slice(0, FIRST_BRANCHES);
  const more = shownBranches.length < ofBranches.length ? ` (type to search all ${ofBranches.length})` : '';
  const isListed = [last, ...ofBranches].some(({ ref }) => ref === typed);
  return [
    ['Uncommitted changes', [last].filter(fits)],
    [`Branches${more}`, shownBranches],
    ['Recent commits in this folder', ofCommits],
    ['As typed', typed && !isListed ? [{ ref: typed, title: typed, detail: 'A tag, a commit, or HEAD~3' }] : []],
  ];
}

interface RevisionDialogProps {
  repository: Repository;
  onPickFolder(): void;
  onClose(): void;
}

export function RevisionDialog({ repository, onPickFolder, onClose }: RevisionDialogProps): ReactNode {
  const [history, setHistory] = useState<History>();
  const [failure, setFailure] = useState<string>();
  const [search, setSearch] = useState('');
  const [usesMergeBase, setUsesMergeBase] = useState(false);
  const [isReading, setReading] = useState(false);
  useEffect(() => {
    repository.history().then(setHistory, (error: unknown) => setFailure(messageOf(error)));
  }, [repository]);

  function choose(ref: string): void {
    setReading(true);
    setFailure(undefined);
    openRevision(repository, usesMergeBase && !ref.includes('...') ? `${ref}...` : ref, onClose).catch(
      (error: unknown) => {
        setFailure(messageOf(error));
        setReading(false);
      },
    );
  }

  function pickFolder(): void {
    onClose();
    onPickFolder();
  }

  const footer = (
    <>
      {history && (
        <span className={own.mergeBase}>
          <Switch checked={usesMergeBase} onChange={setUsesMergeBase}>
            From the merge base, as a pull request is
          </Switch>
        </span>
      )}
      <Button icon={FolderOpen} onClick={pickFolder}>
        Choose a folder…
      </Button>
    </>
  );
  return (
    <Dialog
      title="Compare"
      description="Choose what the files on disk are compared with. Nothing is checked out."
      layout="flush"
      footer={footer}
      onClose={onClose}
    >
      {history && (
        <Command label="Find a branch or a commit" shouldFilter={false} className={own.revisions}>
          <Command.Input
            autoFocus
            className={styles.input}
            placeholder="Find a branch or a commit, or type a ref"
            value={search}
            onValueChange={setSearch}
          />
          <Command.List className={styles.list}>
            {choicesOf(history, search)
              .filter(([, choices]) => choices.length > 0)
              .map(([heading, choices]) => (
                <Command.Group key={heading} className={styles.group} heading={heading}>
                  {choices.map(({ ref, title, detail }) => (
                    <Command.Item
                      key={ref}
                      className={styles.item}
                      value={`${heading} ${ref}`}
                      disabled={isReading}
                      onSelect={() => choose(ref)}
                    >
                      <span className={styles.text}>
                        {title}
                        <small>{detail}</small>
                      </span>
                    </Command.Item>
                  ))}
                </Command.Group>
              ))}
          </Command.List>
        </Command>
      )}
      {failure && (
        <div className={own.filter} role="alert">
          <Notice tone="warning" title={history ? undefined : 'No branches or commits to offer'}>
            {failure}
          </Notice>
        </div>
      )}
    </Dialog>
  );
}
