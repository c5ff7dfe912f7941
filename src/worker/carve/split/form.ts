import type { Question } from '../../protocol/split';

type Field = Omit<Question, 'value' | 'problem' | 'kind'> & Partial<Pick<Question, 'kind'>>;

/** Collects questions as generation comes to them, and hands back the answer in force. */
export class Form {
  readonly questions: Question[] = [];
  readonly #answers: Map<string, string>;

  constructor(answers: Record<string, string | undefined>) {
    this.#answers = new Map(
      Object.entries(answers).flatMap(([id, answer]) => (answer === undefined ? [] : [[id, answer]])),
    );
  }

  get isOpen(): boolean {
    return this.questions.some(({ problem }) => problem);
  }

  ask(field: Field, suggested: string, findProblem: (answer: string) => string | undefined): string {
    const value = this.#answers.get(field.id) ?? suggested;
    const problem = findProblem(value.trim());
    this.questions.push({ kind: 'text', ...field, value, ...(problem && { problem }) });
    return value.trim();
  }
}

export const required = (answer: string): string | undefined => (answer ? undefined : 'Kerf needs this to go on.');
