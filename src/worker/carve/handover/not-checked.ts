import type { Split } from '../../protocol/split';

/** The limits of what can be known in a browser, for the review and the runbook. */
export function notChecked({ mode, checks }: Split): string[] {
  return [
    'No plan was run. The script runs each one, and stops unless it changes no object.',
    'No backend was contacted, so the live state and your access to it are unknown.',
    mode === 'split'
      ? 'Whether the new state location is empty. The script refuses one that holds other state.'
      : 'Whether each data source finds its object. The plan will tell.',
    'Other roots, pipelines and scripts that use this root’s addresses or outputs.',
    ...checks.filter(({ status }) => status === 'unverified').map(({ name, detail }) => `${name}: ${detail}`),
  ];
}
