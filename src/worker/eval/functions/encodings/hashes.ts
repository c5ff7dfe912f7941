import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import { Unknowable } from '../../failure';
import { STRING } from '../../values/types';
import { stringValue, type Value } from '../../values/value';
import { type Definitions, fixed, refuse, TEXT, textFunction } from '../define';
import { spendOnBytes, toBase64, utf8Bytes } from './bytes';

type Digest = (bytes: Uint8Array) => string;

function digest(hash: (bytes: Uint8Array) => Uint8Array, encode: Digest): Digest {
  return (bytes) => {
    spendOnBytes(bytes.length);
    return encode(hash(bytes));
  };
}

/** Each is a function on strings, and with "file" before its name one on files. */
export const DIGESTS = Object.entries({
  md5: digest(md5, bytesToHex),
  sha1: digest(sha1, bytesToHex),
  sha256: digest(sha256, bytesToHex),
  sha512: digest(sha512, bytesToHex),
  base64sha256: digest(sha256, toBase64),
  base64sha512: digest(sha512, toBase64),
});

const NAMESPACE_DIGITS = new Map(Object.entries({ dns: 0, url: 1, oid: 2, x500: 4 }));

function namespaceBytes(namespace: string): Uint8Array {
  const digit = NAMESPACE_DIGITS.get(namespace);
  if (digit !== undefined) return hexToBytes(`6ba7b81${digit}9dad11d180b400c04fd430c8`);
  const uuid = namespace.replace(/^urn:uuid:(?=.{36}$)/i, '').replace(/^\{(.{36})\}$/, '$1');
  if (/^(?:[\da-f]{32}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i.test(uuid))
    return hexToBytes(uuid.replaceAll('-', ''));
  if (namespace.length === 38) throw new Unknowable('a UUID in an unusual form');
  return refuse('The namespace must be dns, url, oid, x500 or a UUID.');
}

function uuidv5(namespace: string, name: string): Value {
  spendOnBytes(name.length);
  const bytes = sha1(concatBytes(namespaceBytes(namespace), utf8Bytes(name))).slice(0, 16);
  bytes[6] = ((bytes[6] ?? 0) & 0x0f) | 0x50;
  bytes[8] = ((bytes[8] ?? 0) & 0x3f) | 0x80;
  return stringValue(bytesToHex(bytes).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'));
}

export const HASHES: Definitions = {
  ...Object.fromEntries(DIGESTS.map(([name, hash]) => [name, textFunction((text) => hash(utf8Bytes(text)))])),
  uuidv5: fixed([TEXT, TEXT], STRING, uuidv5),
};
