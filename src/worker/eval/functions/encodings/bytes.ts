import { spend, spendOnText } from '../../budget';
import { refuse } from '../define';

const CHUNK = 8192;
const BYTES_A_STEP = 16;
const strictUtf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

export const spendOnBytes = (count: number): void => spend(Math.floor(count / BYTES_A_STEP));

export const utf8Bytes = (text: string): Uint8Array => new TextEncoder().encode(text);

export function utf8Text(bytes: Uint8Array): string | undefined {
  spendOnText(bytes.length);
  try {
    return strictUtf8.decode(bytes);
  } catch {
    return undefined;
  }
}

/** One character for each code unit. */
export function unitsToText(units: Uint8Array | Uint16Array): string {
  spendOnText(units.length);
  let text = '';
  for (let at = 0; at < units.length; at += CHUNK) text += String.fromCharCode(...units.subarray(at, at + CHUNK));
  return text;
}

export const toBase64 = (bytes: Uint8Array): string => btoa(unitsToText(bytes));

/** Line ends are ignored, and padding is required. */
export function fromBase64(text: string): Uint8Array {
  spendOnBytes(text.length);
  const compact = text.replace(/[\r\n]/g, '');
  if (compact.length % 4 !== 0 || !/^[A-Za-z\d+/]*={0,2}$/.test(compact)) refuse('The string is not valid Base64.');
  return Uint8Array.from(atob(compact), (character) => character.charCodeAt(0));
}
