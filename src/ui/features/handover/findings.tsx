import type { ReactNode } from 'react';
import type { Place } from '../../../worker/protocol/diagnostic';
import type { Finding } from '../../../worker/protocol/split';
import { DiagnosticView } from '../../kit/diagnostic';
import { closeReview } from '../../state/review';
import { showSource } from '../../state/selection';
import { Paged } from './paged';

/** The source panel lies behind the review. */
export function leaveForSource(place: Place): void {
  closeReview();
  showSource(place);
}

export function Findings({ findings }: { findings: Finding[] }): ReactNode {
  return (
    <Paged
      items={findings}
      page={20}
      show={(finding, index) => <DiagnosticView key={index} diagnostic={finding} onOpenPlace={leaveForSource} />}
    />
  );
}
