// Characters and letter case as the engine sees them. Where Unicode versions disagree, the result is unknown.
import { spend } from '../../budget';
import { Unknowable } from '../../failure';

const SIMPLE = /^[\t\n -~]*$/;
const NEVER_JOINS = /^[\t\n -~\u00a0-\u02ff\u2010-\u2027]*$/;
/** Unicode 15.1 began to join letters across these signs. */
const CONJUNCT = /[\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d\u1039\u17d2\u1a60\u1b44\u1bab\ua9c0\uaaf6]/u;
const RECENT_CASE = /[\u019b\u0264\u1c89\u1c8a\ua7c0-\ua7ff\u{10d40}-\u{10d8f}\u{16ea0}-\u{16edf}]/u;
const OWN_TITLE_CASE = /[\u01c4-\u01cc\u01f1-\u01f3\u10d0-\u10ff]/;
const SEGMENT_COST = 20;
const segmenter = new Intl.Segmenter('en', { granularity: 'grapheme' });

/** What a reader takes for characters. Of plain text, that is the string itself. */
export function graphemes(text: string): string | string[] {
  if (NEVER_JOINS.test(text)) return text;
  if (CONJUNCT.test(text)) throw new Unknowable('how the letters of this script are counted');
  // The segmenter takes longer for each character the longer the text is.
  spend(text.length * (SEGMENT_COST + (text.length >> 8)));
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

export function sliceGraphemes(text: string, start: number, end?: number): string {
  const part = graphemes(text).slice(start, end);
  return typeof part === 'string' ? part : part.join('');
}

/** One letter at a time and one for one, so that "ß" stays and a final sigma is not special. */
function changeCase(text: string, change: (text: string) => string): string {
  if (SIMPLE.test(text)) return change(text);
  spend(text.length);
  return text.replace(/./gsu, (letter) => {
    const changed = change(letter);
    if (changed.length === letter.length && !RECENT_CASE.test(letter)) return changed;
    if (letter === 'ß') return letter;
    throw new Unknowable('the case of a rare letter');
  });
}

export const upperCase = (text: string): string => changeCase(text, (part) => part.toUpperCase());
export const lowerCase = (text: string): string => changeCase(text, (part) => part.toLowerCase());

/** A word starts after white space or ASCII punctuation other than "_". */
export const titleCase = (text: string): string =>
  text.replace(/(?<=^|[^\w\P{ASCII}]|\p{White_Space})./gsu, (letter) => {
    spend(1);
    if (OWN_TITLE_CASE.test(letter)) throw new Unknowable('the case of a rare letter');
    return upperCase(letter);
  });
