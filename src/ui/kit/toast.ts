import { create } from 'zustand';
import { messageOf } from '../../worker/protocol/wording';
import type { Tone } from './theme';

const SHOWN_MS = 6000;

export interface Toast {
  text: string;
  tone?: Tone;
  action?: { label: string; run(): void };
}

export const useToasts = create<Toast[]>(() => []);

export const dismissToast = (toast: Toast): void =>
  useToasts.setState((all) => all.filter((each) => each !== toast), true);

/** Warnings, errors and offers stay until they are dismissed. */
export function showToast(toast: Toast): void {
  useToasts.setState((all) => [...all.filter(({ text }) => text !== toast.text).slice(-2), toast], true);
  if (toast.tone !== 'danger' && toast.tone !== 'warning' && !toast.action)
    setTimeout(() => dismissToast(toast), SHOWN_MS);
}

/** For `.catch`. Work that was cancelled is no error. */
export function showError(error: unknown): void {
  if (!(error instanceof DOMException && error.name === 'AbortError'))
    showToast({ tone: 'danger', text: messageOf(error) });
}
