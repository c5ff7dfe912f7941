import { showToast } from '../kit/toast';
import { statusOf, useProject } from '../state/project';

/** The download of the whole app waits until the page, and a folder that is opening, have had their turn. */
const DELAY_MS = 1500;

async function register(): Promise<void> {
  const { Workbox } = await import('workbox-window');
  const workbox = new Workbox('./sw.js');
  const offer = (run: () => void): void =>
    showToast({ text: 'A new version of Kerf is ready.', action: { label: 'Reload', run } });
  let isAccepted = false;
  let isWaiting = false;
  workbox.addEventListener('waiting', () => {
    isWaiting = true;
    offer(() => {
      isAccepted = true;
      workbox.messageSkipWaiting();
    });
  });
  // The offer may have been accepted in another tab. This one could be in the middle of work, so it only asks.
  workbox.addEventListener('controlling', () => {
    if (isAccepted) location.reload();
    else if (isWaiting) offer(() => location.reload());
  });
  await workbox.register();
}

function registerInTurn(): void {
  setTimeout(() => {
    if (statusOf(useProject.getState()) === 'busy') registerInTurn();
    else register().catch(() => {});
  }, DELAY_MS);
}

/** Keeps the app for use offline, where the browser allows it. A new version never reloads the page unasked. */
export function keepOffline(): void {
  if ('serviceWorker' in navigator) registerInTurn();
}
