// Pieces of generated code. They are written without indentation, which `fileOf` adds.
import { quote } from '../../../address/address';
import { laidOut } from './layout';

const IDENTIFIER = /^[A-Za-z_][\w-]*$/;

export const keyOf = (name: string): string => (IDENTIFIER.test(name) && name !== 'for' ? name : quote(name));

export const attributeOf = (object: string, name: string): string =>
  IDENTIFIER.test(name) ? `${object}.${name}` : `${object}[${quote(name)}]`;

export const braced = (lines: readonly string[]): string => (lines.length > 0 ? `{\n${lines.join('\n')}\n}` : '{}');

export const blockOf = (head: string, lines: readonly string[]): string => `${head} ${braced(lines)}`;

/** Text from the user's files must not end a comment and start code. */
export const commentOf = (...lines: string[]): string =>
  lines.map((line) => `# ${line.replace(/\s/g, ' ')}`).join('\n');

export const fileOf = (parts: readonly string[]): string => laidOut(`${parts.join('\n\n')}\n`);

export const identifierFrom = (text: string): string => text.replace(/\W+/g, '_').replace(/^(?![A-Za-z_])/, '_');

/** Hands out names that are not in use. */
export class Names {
  readonly #given = new Set<string>();

  constructor(readonly isInUse: (name: string) => boolean) {}

  /** `prefix` and `suffix` make the name whole for the comparison, and are not part of the result. */
  claim(prefix: string, wanted: string, suffix = ''): string {
    for (let number = 1; ; number++) {
      const name = number === 1 ? wanted : `${wanted}_${number}`;
      const whole = prefix + name + suffix;
      if (this.isInUse(whole) || this.#given.has(whole)) continue;
      this.#given.add(whole);
      return name;
    }
  }
}
