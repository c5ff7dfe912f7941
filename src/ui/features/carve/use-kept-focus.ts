import { type RefObject, useEffect } from 'react';

/**
 * Many of the panel's controls go once they have done their work, some only when the worker has answered.
 * Focus would then fall to the page, so the panel's heading takes it.
 */
export function useKeptFocus(heading: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const panel = heading.current?.closest('aside');
    if (!panel) return;
    let focused: Element | null = null;
    const remember = (): void => {
      focused = document.activeElement;
    };
    const observer = new MutationObserver(() => {
      if (!focused || focused.isConnected) return;
      focused = null;
      if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
    });
    panel.addEventListener('focusin', remember);
    observer.observe(panel, { childList: true, subtree: true });
    return () => {
      panel.removeEventListener('focusin', remember);
      observer.disconnect();
    };
  }, [heading]);
}
