import { create } from 'zustand';

export type Theme = 'light' | 'dark';
export type Tone = 'neutral' | 'accent' | 'carve' | 'inbound' | 'outbound' | 'good' | 'warning' | 'danger';

const STORAGE_KEY = 'kerf.theme';
const prefersDark = matchMedia('(prefers-color-scheme: dark)');

function chosenTheme(): Theme {
  let stored: string | null = null;
  try {
    stored = localStorage.getItem(STORAGE_KEY);
  } catch {
    // Storage can be switched off. The system's theme then decides.
  }
  if (stored === 'light' || stored === 'dark') return stored;
  return prefersDark.matches ? 'dark' : 'light';
}

/** The variables of theme.css have already changed when this does. */
export const useTheme = create<Theme>(() => 'light');

function apply(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  useTheme.setState(theme, true);
}

export function toggleTheme(): void {
  const theme = useTheme.getState() === 'dark' ? 'light' : 'dark';
  apply(theme);
  try {
    localStorage.setItem(STORAGE_KEY, theme);
  } catch {
    // The choice then lasts until the page is closed.
  }
}

apply(chosenTheme());
prefersDark.addEventListener('change', () => apply(chosenTheme()));
