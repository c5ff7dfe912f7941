import { Scissors } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Finding, Question } from '../../../worker/protocol/split';
import { Button } from '../../kit/button';
import { PartMark } from '../../kit/part-mark';
import { Empty, Notice } from '../../kit/status';
import { closeReview } from '../../state/review';
import { useShownParts, useSplitPreview } from '../../state/split';
import { Findings } from './findings';
import { Paged } from './paged';
import styles from './review.module.css';

/** `children` show the verdict's blockers. Those that only the written files reveal are listed here. */
export function Blocked({ findings, children }: { findings: Finding[]; children: ReactNode }): ReactNode {
  const { preview } = useSplitPreview();
  if (findings.some(({ code }) => code === 'empty')) {
    return (
      <Empty icon={Scissors} title="Nothing is in the carve">
        Close this and click a block in the graph, or let Kerf propose a split.
      </Empty>
    );
  }
  return (
    <div className={styles.scroller}>
      <div className={styles.page}>
        <Notice tone="danger" title={`This ${preview && preview.parts.length > 1 ? 'split' : 'carve'} is blocked`}>
          <p>Kerf writes no files that it cannot make right.</p>
        </Notice>
        {preview?.verdict === 'blocked' ? (
          <div className={styles.blockers}>{children}</div>
        ) : (
          <Findings findings={findings} />
        )}
        <div>
          <Button onClick={closeReview}>Back to the graph</Button>
        </div>
      </div>
    </div>
  );
}

export function OpenQuestions({ questions }: { questions: Question[] }): ReactNode {
  const isSplit = useShownParts().length > 1;
  return (
    <div className={styles.scroller}>
      <div className={styles.page}>
        <Notice tone="warning" title="Some answers are missing or not valid">
          <p>Answer these on the left, and the review follows.</p>
        </Notice>
        <section>
          <Paged
            items={questions.filter(({ problem }) => problem)}
            page={8}
            show={({ id, part, group, label, problem }) => (
              <p key={`${part} ${id}`}>
                {isSplit && <PartMark part={part} />}{' '}
                <strong>
                  {group}: {label}
                </strong>
                <br />
                <span className={styles.note}>{problem}</span>
              </p>
            )}
          />
        </section>
      </div>
    </div>
  );
}
