import { UsageError } from './errors';

export function typedValues(assignments: readonly string[]): Map<string, string> {
  return new Map(
    assignments.map((text) => {
      const at = text.indexOf('=');
      if (at < 1) throw new UsageError('--var takes NAME=VALUE.');
      return [text.slice(0, at), text.slice(at + 1)];
    }),
  );
}
