// The review of the carve, and the choices made in it. Answers may be secrets, so they are kept in memory only.
import { create } from 'zustand';
import { type CarveMode, NEW_ROOT_QUESTION, type SplitOptions } from '../../worker/protocol/split';
import { useEstate } from './estate';

interface ReviewState {
  isOpen: boolean;
  options: SplitOptions;
}

const UNTOUCHED: ReviewState = { isOpen: false, options: { mode: 'split' } };

export const useReview = create<ReviewState>(() => UNTOUCHED);

export const setMode = (mode: CarveMode): void =>
  useReview.setState(({ options }) => ({ options: { ...options, mode } }));

/** Without a mode, it opens in the one that it was left in. */
export function openReview(mode?: CarveMode): void {
  if (mode) setMode(mode);
  useReview.setState({ isOpen: true });
}

export const closeReview = (): void => useReview.setState({ isOpen: false });

export const answerOf = ({ newRoot, answers = {} }: SplitOptions, id: string): string | undefined =>
  id === NEW_ROOT_QUESTION ? newRoot : new Map(Object.entries(answers)).get(id);

export function answer(id: string, text: string): void {
  useReview.setState(({ options }) => ({
    options:
      id === NEW_ROOT_QUESTION
        ? { ...options, newRoot: text }
        : { ...options, answers: { ...options.answers, [id]: text } },
  }));
}

/** Goes back to Kerf's own answers. */
export const forgetAnswers = (): void => useReview.setState(({ options }) => ({ options: { mode: options.mode } }));

useEstate.subscribe((state, previous) => {
  if (state.opening !== previous.opening) useReview.setState(UNTOUCHED);
});
