import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ChangeEvent, type ReactNode, useId, useState } from 'react';
import { groupBy } from '../../../worker/lib/group-by';
import { keyOf } from '../../../worker/lib/key-of';
import type { Review } from '../../../worker/protocol/bundle';
import type { CarveMode, PartKey, Question } from '../../../worker/protocol/split';
import { LinkButton } from '../../kit/button';
import { Field, Segmented, TextArea, TextInput } from '../../kit/controls';
import { PartName } from '../../kit/part-mark';
import { Badge, ToneIcon } from '../../kit/status';
import { setMode } from '../../state/carve';
import { type DraftPart, shownParts } from '../../state/page/model';
import { answer, answerOf, forgetAnswers } from '../../state/review';
import { useShownParts, useSplitPreview } from '../../state/split';
import { useWork } from '../../state/store';
import { Paged } from './paged';
import styles from './review.module.css';

const MODES: { value: CarveMode; label: string }[] = [
  { value: 'split', label: 'Split' },
  { value: 'release', label: 'Release' },
];

const MEANINGS: Record<CarveMode, string> = {
  split: 'Moves it to a new root with a state of its own.',
  release:
    'Stops managing it, so that another tool or team can take it over. What stays reads it through data sources.',
};

function Answer({ question }: { question: Question }): ReactNode {
  const { label, help, kind, value, problem } = question;
  const typed = useWork((work) => answerOf(work, question));
  const hintId = useId();
  const control = {
    value: typed ?? value,
    'aria-invalid': problem !== undefined,
    'aria-describedby': hintId,
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void =>
      answer(question, event.target.value),
  };
  const hint = (
    <span id={hintId}>
      {problem && (
        <span className={styles.problem}>
          <ToneIcon tone="danger" />
          {problem}
        </span>
      )}
      {help}
    </span>
  );
  return (
    <Field label={label} hint={hint}>
      {kind === 'lines' ? <TextArea rows={4} {...control} /> : <TextInput mono {...control} />}
    </Field>
  );
}

/** Without a part, the questions are about the old root. */
function Form({ part, questions }: { part?: DraftPart; questions: Question[] }): ReactNode {
  return (
    <>
      {part && (
        <section>
          <Segmented label="Mode" value={part.mode} options={MODES} onChange={(mode) => setMode(part.name, mode)} />
          <p className={styles.note}>{MEANINGS[part.mode]}</p>
        </section>
      )}
      {[...groupBy(questions, ({ group }) => group)].map(([group, grouped]) => (
        <section key={group}>
          <h3>{group}</h3>
          <Paged items={grouped} show={(question) => <Answer key={question.id} question={question} />} />
        </section>
      ))}
    </>
  );
}

/** One of several forms. It opens by itself for a question without a good answer, and stays open while that is typed. */
function FoldedForm({
  partKey,
  part,
  questions,
}: {
  partKey: PartKey;
  part?: DraftPart;
  questions: Question[];
}): ReactNode {
  const open = questions.filter(({ problem }) => problem).length;
  const [isOpen, setOpen] = useState<boolean>();
  if (isOpen === undefined && open > 0) setOpen(true);
  return (
    <div className={styles.folded}>
      <button type="button" aria-expanded={isOpen ?? false} onClick={() => setOpen(!isOpen)}>
        <PartName part={partKey}>{part ? part.name || 'The carve' : 'The old root'}</PartName>
        {part?.mode === 'release' && <Badge tone="warning">Release</Badge>}
        {open > 0 && <Badge tone="danger">{open} to answer</Badge>}
        {isOpen ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
      </button>
      {isOpen && <Form part={part} questions={questions} />}
    </div>
  );
}

/**
 * The preview has the questions long before the files are written. An answer can be what blocks a split, so the last
 * questions stay on screen to be answered again.
 */
function useQuestions(review: Review | undefined, parts: DraftPart[]): Question[] {
  const { preview, split } = useSplitPreview();
  const early = split && preview?.verdict === 'ready' ? preview.questions : undefined;
  const questions = review && review.kind !== 'blocked' ? review.questions : early;
  const shape = keyOf(parts.map(({ name, mode }) => [name, mode]));
  const [last, setLast] = useState<{ shape: string; questions: Question[] }>();
  if (questions && questions !== last?.questions) setLast({ shape, questions });
  return last?.shape === shape ? last.questions.filter(({ kind }) => kind !== 'tick') : [];
}

/** `review` is absent while it is stale. */
export function Settings({ review }: { review: Review | undefined }): ReactNode {
  const parts = useShownParts();
  const byPart = groupBy(useQuestions(review, parts), ({ part }) => part);
  const hasAnswers = useWork(
    (work) =>
      [work, ...shownParts(work)].some(({ answers }) => Object.keys(answers).length > 0) ||
      shownParts(work).some(({ folder }) => folder !== undefined),
  );
  const aboutOldRoot = byPart.get('rest') ?? [];
  return (
    <div className={styles.settings}>
      {parts.length > 1 ? (
        <div>
          <p className={styles.note}>Open a part to change its folder, its state or its mode.</p>
          {parts.map((part, index) => (
            <FoldedForm key={part.name} partKey={index} part={part} questions={byPart.get(index) ?? []} />
          ))}
          {aboutOldRoot.length > 0 && <FoldedForm partKey="rest" questions={aboutOldRoot} />}
        </div>
      ) : (
        <>
          <Form part={parts[0]} questions={byPart.get(0) ?? []} />
          <Form questions={aboutOldRoot} />
        </>
      )}
      {hasAnswers && <LinkButton onClick={forgetAnswers}>Clear my answers</LinkButton>}
    </div>
  );
}
