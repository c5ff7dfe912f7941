import { ChevronDown, ChevronRight, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { DiffLine, FileDiff, PatchReview } from '../../../worker/protocol/bundle';
import { Badge } from '../../kit/status';
import type { Tone } from '../../kit/theme';
import diff from './diffs.module.css';
import { Paged } from './paged';
import styles from './review.module.css';

const SIGNS: Record<DiffLine['kind'], string> = { context: '', added: '+', removed: '−' };
const TONES: Record<FileDiff['change'], Tone> = {
  created: 'good',
  changed: 'accent',
  deleted: 'danger',
  copied: 'neutral',
};
/** Whole files start folded, and so do the edits of files past this many in a patch. */
const UNFOLDED_FILES = 12;

function Lines({ hunks }: { hunks: DiffLine[][] }): ReactNode {
  const lines = hunks.flatMap((hunk, index) => hunk.map((line, at) => ({ line, followsGap: index > 0 && at === 0 })));
  return (
    <Paged
      items={lines}
      page={300}
      show={({ line: { kind, before, after, text }, followsGap }) => (
        <div key={`${before} ${after}`} className={diff.line} data-kind={kind} data-gap={followsGap || undefined}>
          <span className={diff.number}>{before}</span>
          <span className={diff.number}>{after}</span>
          <span className={diff.sign}>{SIGNS[kind]}</span>
          <code>{text}</code>
        </div>
      )}
    />
  );
}

function File({ file, startsOpen }: { file: FileDiff; startsOpen: boolean }): ReactNode {
  const { path, change, from, added, removed, hunks, isMasked } = file;
  const [isOpen, setOpen] = useState(startsOpen);
  const title = (
    <>
      <code className={diff.path}>{path}</code>
      <Badge tone={TONES[change]}>{change}</Badge>
      {isMasked && <Badge tone="warning">secrets hidden here, not in the bundle</Badge>}
      <span className={diff.size}>{from === undefined ? `+${added} −${removed}` : `from ${from}`}</span>
    </>
  );
  return (
    <div className={diff.file}>
      {from === undefined ? (
        <button type="button" className={diff.header} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
          {title}
        </button>
      ) : (
        <p className={diff.header}>
          <Copy aria-hidden />
          {title}
        </p>
      )}
      {isOpen && <Lines hunks={hunks} />}
    </div>
  );
}

export function Diffs({ patches }: { patches: PatchReview[] }): ReactNode {
  return (
    <div className={styles.page}>
      {patches.map(({ name, title, files }) => (
        <section key={name}>
          <h3>
            {title} <code className={styles.note}>{name}</code>
          </h3>
          <Paged
            items={files}
            show={(file, index) => (
              <File key={file.path} file={file} startsOpen={file.change === 'changed' && index < UNFOLDED_FILES} />
            )}
          />
        </section>
      ))}
    </div>
  );
}
