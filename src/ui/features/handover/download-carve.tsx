import { ClipboardCheck, Download } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { Button } from '../../kit/button';
import { openReview, useReview } from '../../state/review';
import { useDownload } from './use-download';

const ReviewDialog = lazy(async () => ({ default: (await import('./review-dialog')).ReviewDialog }));

export function DownloadCarve(): ReactNode {
  const { run, busy } = useDownload();
  const isOpen = useReview((state) => state.isOpen);
  return (
    <>
      <Button icon={ClipboardCheck} aria-haspopup="dialog" onClick={() => openReview()}>
        Review
      </Button>
      <Button variant="carve" icon={Download} busy={busy} onClick={run}>
        Download carve
      </Button>
      <Suspense>{isOpen && <ReviewDialog />}</Suspense>
    </>
  );
}
