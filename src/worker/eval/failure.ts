/**
 * An error that the engine is certain to give too. Its text never holds a computed value: inside a `for` over a
 * sensitive collection, secrets carry no mark.
 */
export class Failure {
  readonly kind = 'failure';
  constructor(
    readonly summary: string,
    readonly detail: string,
    /** A warning is for what the user may put right outside the configuration, such as a file that is built. */
    readonly severity: 'error' | 'warning' = 'error',
  ) {}
}

/** Thrown where the engine has an answer that Kerf cannot be sure to match. The result is unknown. */
export class Unknowable {
  constructor(
    /** Completes "It depends on …". */
    readonly subject: string,
    readonly kind: 'inexact' | 'file' = 'inexact',
  ) {}
}
