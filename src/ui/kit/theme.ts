import { create } from 'zustand';
import { COLOURS, paletteOf } from '../../worker/drawing/palette';
import type { Ink } from '../../worker/drawing/shape';
import { readStored, writeStored } from './storage';

export type Theme = 'light' | 'dark';
export type Tone = 'neutral' | 'accent' | 'carve' | 'inbound' | 'outbound' | 'good' | 'warning' | 'danger';

const STORAGE_KEY = 'kerf.theme';
const prefersDark = matchMedia('(prefers-color-scheme: dark)');

function chosenTheme(): Theme {
  const stored = readStored(STORAGE_KEY);
  if (stored === 'light' || stored === 'dark') return stored;
  return prefersDark.matches ? 'dark' : 'light';
}

export const useTheme = create<Theme>(() => 'light');

function apply(theme: Theme): void {
  const { dataset, style } = document.documentElement;
  dataset.theme = theme;
  for (const ink of Object.keys(COLOURS) as Ink[]) style.setProperty(`--${ink}`, paletteOf(theme)(ink));
  useTheme.setState(theme, true);
}

export function toggleTheme(): void {
  const theme = useTheme.getState() === 'dark' ? 'light' : 'dark';
  apply(theme);
  writeStored(STORAGE_KEY, theme);
}

apply(chosenTheme());
prefersDark.addEventListener('change', () => apply(chosenTheme()));
