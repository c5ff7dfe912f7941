// All that the commands print. Text from users' files must not steer a terminal, or pass for a line of Kerf's own.
import type { Diagnostic } from '../../src/worker/protocol/diagnostic';
import type { Progress } from '../../src/worker/protocol/project';

const { stdout, stderr, env } = process;

/** With the characters that end a line or change the direction of text. */
const CONTROL = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;
const CLEAR_LINE = '\r\x1b[K';
const USUAL_COLUMNS = 80;
const PROGRESS_INTERVAL_MS = 100;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Text that stays on one line and does nothing to a terminal. */
const plainLine = (text: string): string => text.replace(CONTROL, escaped);

const plainText = (text: string): string =>
  text.replace(CONTROL, (character) => ('\n\t'.includes(character) ? character : escaped(character)));

const isTerminal = (stream: NodeJS.WriteStream): boolean => stream.isTTY === true && env.TERM !== 'dumb';

let isProgressShown = false;
let progressAt = performance.now();

export function showProgress({ step, done, total }: Progress): void {
  if (!isTerminal(stderr) || performance.now() - progressAt < PROGRESS_INTERVAL_MS) return;
  [progressAt, isProgressShown] = [performance.now(), true];
  stderr.write(CLEAR_LINE + plainLine(`${step} ${done}/${total}`).slice(0, (stderr.columns || USUAL_COLUMNS) - 1));
}

export function clearProgress(): void {
  if (isProgressShown) stderr.write(CLEAR_LINE);
  isProgressShown = false;
}

// A failed write also reaches its callback, which deals with it.
for (const stream of [stdout, stderr]) stream.on('error', () => {});

let isClosed = false;

/** A reader that has left, such as `head`, is no failure: the rest is dropped, and the exit status stays. */
function write(data: string | Uint8Array): Promise<void> {
  clearProgress();
  return new Promise((resolve, reject) => {
    if (isClosed) return resolve();
    stdout.write(data, (error?: NodeJS.ErrnoException | null) => {
      isClosed = error?.code === 'EPIPE';
      if (error && !isClosed) reject(new Error(`the output could not be written (${error.code}).`));
      else resolve();
    });
  });
}

/** JSON, a picture or Markdown. Only on a terminal does it differ from the page's download. */
export async function printDocument(document: string | Blob): Promise<void> {
  if (stdout.isTTY) return write(plainText(typeof document === 'string' ? document : await document.text()));
  return write(typeof document === 'string' ? document : new Uint8Array(await document.arrayBuffer()));
}

/** Each text is one line, whatever it holds. */
export const printLines = (lines: readonly string[]): Promise<void> =>
  write(lines.map((line) => `${plainLine(line)}\n`).join(''));

/** To standard error: a message, and further lines under it. */
export function printProblem(message: string, ...more: string[]): void {
  clearProgress();
  stderr.write([`kerf: ${message}`, ...more].map((line) => `${plainLine(line)}\n`).join(''));
}

/** For a person who is watching. A log or a pipe does not get it. */
export function printRemark(text: string): void {
  clearProgress();
  if (stderr.isTTY) stderr.write(`${plainLine(text)}\n`);
}

/** Its summary and detail as one line. */
export const sentencesOf = ({ summary, detail }: Pick<Diagnostic, 'summary' | 'detail'>): string =>
  `${summary.replace(/\.$/, '')}. ${detail}`.replace(/\s*\n\s*/g, ' ').trim();
