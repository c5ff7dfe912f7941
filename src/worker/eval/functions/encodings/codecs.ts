import { concatBytes } from '@noble/hashes/utils.js';
import { Gunzip, gzipSync } from 'fflate';
import { spendOnText } from '../../budget';
import { Unknowable } from '../../failure';
import type { EagerFunction } from '../../function-table';
import { valueFromJson, valueToJson } from '../../values/json';
import { STRING } from '../../values/types';
import { stringValue, type Value } from '../../values/value';
import { type Definitions, fixed, raw, refuse, TEXT, textFunction } from '../define';
import { textMemo } from '../text-memo';
import { fromBase64, spendOnBytes, toBase64, unitsToText, utf8Bytes, utf8Text } from './bytes';
import { valueFromCsv } from './csv';
import { valueFromYaml } from './yaml-decode';
import { valueToYaml } from './yaml-encode';

const GZIP_CHUNK = 1024;
const GZIP_ENDING = 8;

function notText(): never {
  throw new Unknowable('bytes that are not text');
}

function percentEncode(text: string): string {
  spendOnBytes(text.length);
  const escapeMark = (mark: string): string => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(text)
    .replace(/[!'()*]/g, escapeMark)
    .replaceAll('%20', '+');
}

function percentDecode(text: string): string {
  if (/%(?![\da-f]{2})/i.test(text)) refuse('A "%" is not followed by two hexadecimal digits.');
  try {
    return decodeURIComponent(text.replaceAll('+', ' '));
  } catch {
    return notText();
  }
}

/** In small pieces, so that the budget stops a bomb before it fills the memory. */
function gunzip(bytes: Uint8Array): Uint8Array {
  let result: Uint8Array = new Uint8Array();
  const stream = new Gunzip((piece) => {
    spendOnText(result.length + piece.length);
    result = concatBytes(result, piece);
  });
  try {
    for (let at = 0; at === 0 || at < bytes.length; at += GZIP_CHUNK) {
      stream.push(bytes.subarray(at, at + GZIP_CHUNK), at + GZIP_CHUNK >= bytes.length);
    }
  } catch (thrown) {
    if (!(thrown instanceof Error)) throw thrown;
    refuse('The data is not in the gzip format.');
  }
  // The library checks neither the checksum nor the length, which end the data.
  const ending = (data: Uint8Array): string => data.subarray(-GZIP_ENDING).join();
  if (ending(bytes) !== ending(gzipSync(result, { level: 0 })))
    throw new Unknowable('gzip data that is damaged or has several parts');
  return result;
}

interface Charset {
  encode(text: string): Uint8Array | undefined;
  decode(bytes: Uint8Array): string | undefined;
}

function singleByte(limit: number): Charset {
  const fits = (code: number): boolean => code < limit;
  return {
    encode(text) {
      const codes = Array.from(text, (character) => character.charCodeAt(0));
      return codes.every(fits) ? Uint8Array.from(codes) : undefined;
    },
    decode: (bytes) => (bytes.every(fits) ? unitsToText(bytes) : undefined),
  };
}

function utf16(littleEndian: boolean): Charset {
  return {
    encode(text) {
      const view = new DataView(new ArrayBuffer(text.length * 2));
      for (let at = 0; at < text.length; at++) view.setUint16(at * 2, text.charCodeAt(at), littleEndian);
      return new Uint8Array(view.buffer);
    },
    decode: (bytes) => new TextDecoder(littleEndian ? 'utf-16le' : 'utf-16be', { ignoreBOM: true }).decode(bytes),
  };
}

const CHARSETS = new Map<string, Charset>([
  ['utf-8', { encode: utf8Bytes, decode: utf8Text }],
  ['utf-16le', utf16(true)],
  ['utf-16be', utf16(false)],
  ['iso-8859-1', singleByte(0x100)],
  ['latin1', singleByte(0x100)],
  ['us-ascii', singleByte(0x80)],
]);

function charset(name: string): Charset {
  const found = CHARSETS.get(name.toLowerCase());
  if (!found) throw new Unknowable('a character encoding that Kerf does not have');
  return found;
}

function textencodebase64(text: string, name: string): Value {
  spendOnBytes(text.length);
  return stringValue(toBase64(charset(name).encode(text) ?? refuse('The encoding lacks a character of the string.')));
}

function textdecodebase64(encoded: string, name: string): Value {
  const text = charset(name).decode(fromBase64(encoded));
  return text === undefined || text.includes('\ufffd')
    ? refuse('The data is not valid in that encoding.')
    : stringValue(text);
}

function decoder(decode: (text: string) => Value): EagerFunction {
  const remembered = textMemo(decode);
  return fixed([TEXT], undefined, (text) => remembered(text));
}

const encoder = (encode: (value: Value) => string): EagerFunction =>
  fixed([raw({ nullable: true })], STRING, (value) => stringValue(encode(value)));

export const CODECS: Definitions = {
  base64decode: textFunction((text) => utf8Text(fromBase64(text)) ?? refuse('The decoded data is not UTF-8 text.')),
  base64encode: textFunction((text) => toBase64(utf8Bytes(text))),
  base64gunzip: textFunction((text) => utf8Text(gunzip(fromBase64(text))) ?? notText()),
  base64gzip: textFunction(() => {
    throw new Unknowable("the exact bytes that the engine's compressor writes");
  }),
  csvdecode: decoder(valueFromCsv),
  jsondecode: decoder((text) => {
    const value = valueFromJson(text);
    return value.kind === 'failure' ? refuse(value.detail) : value;
  }),
  jsonencode: encoder(valueToJson),
  textdecodebase64: fixed([TEXT, TEXT], STRING, textdecodebase64),
  textencodebase64: fixed([TEXT, TEXT], STRING, textencodebase64),
  urldecode: textFunction(percentDecode),
  urlencode: textFunction(percentEncode),
  yamldecode: decoder(valueFromYaml),
  yamlencode: encoder(valueToYaml),
};
