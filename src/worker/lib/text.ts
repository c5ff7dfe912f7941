// Bytes as text. Source text must be written back byte for byte, and the engines allow any byte in a comment. So a
// byte that is not UTF-8 travels through rewrites and patches as a lone surrogate, which no decoded text holds.
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

const SURROGATE_BASE = 0xdc00;
const STRAY_BYTE = /([\udc80-\udcff])/u;
const ASCII_END = 0x80;
const EXACT_DECODER = new TextDecoder('utf-8', { ignoreBOM: true });

const utf8 = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);

/** For a file that is only read, such as a state. It honours a byte order mark: ">" in PowerShell writes UTF-16. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes, 'utf-8');

/** UTF-8, as the engines read it. The byte order mark and stray bytes are kept. */
export function exactText(bytes: Uint8Array): string {
  const text = EXACT_DECODER.decode(bytes);
  return text.includes('\ufffd') ? withStrayBytes(text, bytes) : text;
}

/** Decoding never touches ASCII, so the runs of other characters and the runs of other bytes pair up. */
function withStrayBytes(text: string, bytes: Uint8Array): string {
  let end = 0;
  return text.replace(/\P{ASCII}+/gu, (run) => {
    while ((bytes[end] ?? ASCII_END) < ASCII_END) end++;
    const start = end;
    while ((bytes[end] ?? 0) >= ASCII_END) end++;
    const written = bytes.subarray(start, end);
    if (utf8(run).join() === written.join()) return run;
    return Array.from(written, (byte) => String.fromCharCode(SURROGATE_BASE + byte)).join('');
  });
}

export const hasStrayByte = (text: string): boolean => STRAY_BYTE.test(text);

/** The reverse of `exactText`. */
export function encodeText(text: string): Uint8Array<ArrayBuffer> {
  if (!hasStrayByte(text)) return utf8(text);
  const bytes = new Uint8Array(text.length * 3);
  let end = 0;
  text.split(STRAY_BYTE).forEach((piece, index) => {
    const encoded = index % 2 === 0 ? utf8(piece) : [piece.charCodeAt(0) - SURROGATE_BASE];
    bytes.set(encoded, end);
    end += encoded.length;
  });
  return bytes.slice(0, end);
}
