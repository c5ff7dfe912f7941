import type { Diagnostic, Place } from '../../src/worker/protocol/diagnostic';

/** A diagnostic with a place that an editor can open. */
export interface Finding extends Pick<Diagnostic, 'severity' | 'summary' | 'detail'> {
  place: Pick<Place, 'file' | 'line' | 'column'>;
  /** The roots that it concerns. */
  roots: string[];
}
