import { RE2JS, RE2JSException } from 're2js';
import { spend, spendOnEach, spendOnText } from '../../budget';
import { Unknowable } from '../../failure';
import { objectType, STRING, type Type, tupleType } from '../../values/types';
import { listValue, nullOf, objectValue, stringValue, tupleValue, type Value } from '../../values/value';
import { type Definitions, fixed, refuse, TEXT } from '../define';
import { textMemo } from '../text-memo';

const COMPILE_COST = 200;
const MATCH_COST = 5;
/** Roughly how many characters times instructions the matcher gets through in one step. */
const MATCH_WORK_A_STEP = 32;

export const compile = textMemo((pattern: string): RE2JS => {
  spend(COMPILE_COST + pattern.length * MATCH_COST);
  // The engine lets two groups share a name, and its class names vary by version.
  const names = pattern.match(/\(\?P?<\w+>/g)?.map((name) => name.replace('(?P', '(?')) ?? [];
  if (new Set(names).size < names.length) throw new Unknowable('a pattern that repeats a group name');
  try {
    const regex = RE2JS.compile(pattern);
    spend(regex.programSize() * MATCH_COST);
    return regex;
  } catch (thrown) {
    if (!(thrown instanceof RE2JSException)) throw thrown;
    if (/\\[pP]/.test(pattern)) throw new Unknowable('a character class that only some engines know');
    return refuse('The pattern is not a valid regular expression.');
  }
});

const matchingCost = (regex: RE2JS, length: number): number =>
  Math.floor((length * regex.programSize()) / MATCH_WORK_A_STEP);

/** Tells how far the matcher has read. For `a.*b|a` that is to the end of the line, anew for every match. */
class WatchedText extends String {
  furthest = 0;

  constructor(readonly text: string) {
    super(text);
  }

  override charCodeAt(at: number): number {
    if (at > this.furthest) this.furthest = at;
    return this.text.charCodeAt(at);
  }
}

interface Match {
  start: number;
  end: number;
  /** The whole match comes first. */
  groups: (string | null)[];
}

/** As in Go, an empty match right after another match does not count. */
function* matches(regex: RE2JS, text: string): Generator<Match> {
  spend(matchingCost(regex, text.length));
  const watched = new WatchedText(text);
  const matcher = regex.matcher(watched as unknown as string);
  let previousEnd = -1;
  for (let from = 0; from <= text.length && matcher.find(from); ) {
    const [start, end] = [matcher.start(), matcher.end()];
    spend(MATCH_COST + matchingCost(regex, Math.max(0, watched.furthest - end)));
    watched.furthest = 0;
    if (end > previousEnd) {
      yield { start, end, groups: Array.from({ length: regex.groupCount() + 1 }, (_, at) => matcher.group(at)) };
    }
    previousEnd = end;
    from = end > start ? end : end + ((text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
  }
}

const namedGroups = (regex: RE2JS): Map<string, number> => new Map(Object.entries(regex.namedGroups()));

export function replaceMatches(text: string, pattern: string, template: string): string {
  const regex = compile(pattern);
  const named = namedGroups(regex);
  let result = '';
  let done = 0;
  for (const { start, end, groups } of matches(regex, text)) {
    spendOnEach(template.length);
    const expanded = template.replace(/\$(?:\$|\{([\p{L}\p{Nd}_]+)\}|([\p{L}\p{Nd}_]+))/gu, (_, braced, bare) => {
      const name: string | undefined = braced ?? bare;
      if (name === undefined) return '$';
      const group = groups[/^(?:0|[1-9]\d*)$/.test(name) ? Number(name) : (named.get(name) ?? -1)] ?? '';
      spendOnText(group.length);
      return group;
    });
    spendOnText(expanded.length);
    result += text.slice(done, start) + expanded;
    done = end;
  }
  return result + text.slice(done);
}

/** A match is a string, a tuple or an object, by the kind of groups that the pattern has. */
function shapeOf(regex: RE2JS): { type: Type; build: (match: Match) => Value } {
  const named = [...namedGroups(regex)];
  const count = regex.groupCount();
  const part = (text: string | null | undefined): Value =>
    typeof text === 'string' ? stringValue(text) : nullOf(STRING);
  if (count === 0) return { type: STRING, build: ({ groups }) => part(groups[0]) };
  if (named.length === 0) {
    return { type: tupleType(Array(count).fill(STRING)), build: ({ groups }) => tupleValue(groups.slice(1).map(part)) };
  }
  if (named.length < count) refuse('A pattern cannot have both named and unnamed groups.');
  return {
    type: objectType(new Map(named.map(([name]) => [name, STRING]))),
    build: ({ groups }) => objectValue(new Map(named.map(([name, at]) => [name, part(groups[at])]))),
  };
}

export const REGEX: Definitions = {
  regex: fixed([TEXT, TEXT], undefined, (pattern, text) => {
    const regex = compile(pattern);
    const { build } = shapeOf(regex);
    const [first] = matches(regex, text);
    return first ? build(first) : refuse('The pattern matches no part of the string.');
  }),
  regexall: fixed([TEXT, TEXT], undefined, (pattern, text) => {
    const regex = compile(pattern);
    const { type, build } = shapeOf(regex);
    return listValue(type, Array.from(matches(regex, text), build));
  }),
};
