import { useRef } from 'react';
import { engine } from '../../engine/client';
import { download } from '../../kit/download';
import { showToast } from '../../kit/toast';
import { useAction } from '../../kit/use-action';
import { useShownPatterns } from '../../state/carve';
import { closeReview, openReview, useReview } from '../../state/review';

/** Downloads the carve if it is ready and nothing is left to ask. Otherwise the review says why not. */
export function useDownload(): ReturnType<typeof useAction> {
  const patterns = useRef<string[]>([]);
  patterns.current = useShownPatterns();
  return useAction(async () => {
    const bundle = await engine.call('bundleCarve', patterns.current, useReview.getState().options);
    if (!bundle) return openReview();
    download(bundle.name, new Blob([bundle.zip], { type: 'application/zip' }));
    closeReview();
    showToast({ tone: 'good', text: `Saved ${bundle.name}. Unpack it and start with its README.md.` });
  });
}
