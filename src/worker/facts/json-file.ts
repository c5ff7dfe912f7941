// Reads the JSON that the engines print. Messages never quote the file, which may hold secrets.

export type Json = { readonly [name: string]: unknown };

/** Why a file cannot be used, with the remedy. */
export class Unusable {
  constructor(
    readonly summary: string,
    readonly detail: string,
    /** It is nothing that an engine wrote. */
    readonly isForeign = false,
  ) {}
}

export const isJson = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const objectIn = (value: unknown): Json => (isJson(value) ? value : {});
export const listIn = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);
export const textIn = (value: unknown): string => (typeof value === 'string' ? value : '');
export const ownIn = (object: unknown, name: string): unknown =>
  isJson(object) && Object.hasOwn(object, name) ? object[name] : undefined;

const STRING_OR_LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<=[:,[]\s*)-?\d{16,}(?=\s*[,\]}])/g;
const MAY_HOLD_LONG_INTEGER = /[:,[]\s*-?\d{16}/;

/** A double would round a long id, so such integers are read as strings. */
const quoteLongIntegers = (text: string): string =>
  MAY_HOLD_LONG_INTEGER.test(text)
    ? text.replace(STRING_OR_LONG_INTEGER, (found) => (found.startsWith('"') ? found : `"${found}"`))
    : text;

export function parseJsonFile(bytes: Uint8Array): Json | Unusable {
  const [first, second] = bytes;
  if (first === 0x50 && second === 0x4b) {
    return new Unusable('A zip or a saved plan', 'Kerf reads state as JSON. Run "terraform state pull > state.json".');
  }
  // ">" in Windows PowerShell writes UTF-16.
  const encoding =
    first === 0xff && second === 0xfe ? 'utf-16le' : first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
  const text = new TextDecoder(encoding).decode(bytes).trim();
  if (text === '') return new Unusable('Empty file', 'The command that wrote it may have failed. Run it again.');
  if (!text.startsWith('{')) {
    return new Unusable(
      'Not JSON',
      'A state or a schema begins with "{". The command may have lacked -json, or printed a message first.',
      true,
    );
  }
  try {
    return objectIn(JSON.parse(quoteLongIntegers(text)));
  } catch {
    return new Unusable(
      'Damaged JSON',
      'It is cut short, was edited, or has other output after it. Write the file again.',
    );
  }
}
