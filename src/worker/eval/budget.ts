// Bounds on time, memory and stack. The meter is module state, so that every loop over a value can charge it.

export const BUDGET = {
  /** For one expression, without the named values that it reads. */
  steps: 10_000_000,
  /** For all the expressions that share a `SharedBudget`. */
  sharedSteps: 60_000_000,
  /** The parts of one value, counting a part each time it appears. */
  valueSize: 20_000_000,
  valueDepth: 256,
  stringLength: 16_000_000,
  /** Open expressions, across the named values that read each other. */
  stackDepth: 1000,
} as const;

export interface SharedBudget {
  steps: number;
}

export const sharedBudget = (): SharedBudget => ({ steps: BUDGET.sharedSteps });

export class OverBudget {
  constructor(
    /** Completes "This expression …". */
    readonly reason: string,
  ) {}
}

const CHARACTERS_A_STEP = 64;
const VISITS_A_STEP = 4;
let remaining = Number.POSITIVE_INFINITY;

export function spend(steps: number): void {
  remaining -= steps;
  if (remaining < 0) throw new OverBudget('takes too many steps');
}

/** Call it before reading a string, or before building one with the length that it will have. */
export function spendOnText(length: number): void {
  if (length > BUDGET.stringLength) throw new OverBudget('builds too long a string');
  spend(Math.floor(length / CHARACTERS_A_STEP));
}

/** Call it before a loop that does a little for each element or character. */
export const spendOnEach = (count: number): void => spend(Math.floor(count / VISITS_A_STEP));

export function joinText(parts: readonly string[], separator: string): string {
  spendOnText(parts.reduce((length, part) => length + part.length + separator.length, 0));
  return parts.join(separator);
}

/** Runs `work` on a meter of its own. */
export function metered<Result>(shared: SharedBudget | undefined, work: () => Result): Result | OverBudget {
  const outer = remaining;
  const allowed = Math.min(BUDGET.steps, shared?.steps ?? BUDGET.steps);
  remaining = allowed;
  try {
    return work();
  } catch (thrown) {
    if (thrown instanceof OverBudget) return thrown;
    // A full stack is a RangeError, or an InternalError in Firefox.
    const isExhausted = thrown instanceof RangeError || (thrown instanceof Error && thrown.name === 'InternalError');
    if (isExhausted) return new OverBudget('needs more memory than there is');
    throw thrown;
  } finally {
    if (shared) shared.steps -= allowed - Math.max(0, remaining);
    remaining = outer;
  }
}
