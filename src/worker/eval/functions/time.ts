import { spend } from '../budget';
import { Unknowable } from '../failure';
import { NUMBER, STRING } from '../values/types';
import { integerValue, stringValue, type Value } from '../values/value';
import { type Definitions, fixed, refuse, TEXT } from './define';

const RFC_3339 = /^(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)(?:\.(\d+))?(Z|[+-]\d\d:\d\d)$/;
/** Forms that some of the engine's date functions accept. */
const LENIENT = /^\d{4}-\d\d-\d\dT\d\d?:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:\d\d)$/;
const DURATION_PART = /(\d*)(?:\.(\d*))?(ns|[uµμm]s|s|m|h)/gy;
const SECOND = 1_000_000_000n;
const UNITS = new Map(Object.entries({ ns: 1, us: 1e3, µs: 1e3, μs: 1e3, ms: 1e6, s: 1e9, m: 6e10, h: 3.6e12 }));
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

interface Moment {
  /** What a clock in its zone shows, in the UTC fields. */
  clock: Date;
  /** Minutes ahead of UTC. */
  offset: number;
  nanoseconds: bigint;
}

const fieldsOf = (clock: Date): number[] => [
  clock.getUTCFullYear(),
  clock.getUTCMonth() + 1,
  clock.getUTCDate(),
  clock.getUTCHours(),
  clock.getUTCMinutes(),
  clock.getUTCSeconds(),
];

/** From year, month, day, hour, minute and second. Undefined if there is no such time. */
export function momentOf(fields: readonly number[], zone: string, fraction = ''): Moment | undefined {
  const [year = 0, month = 1, day = 1, hour = 0, minute = 0, second = 0] = fields;
  const clock = new Date(0);
  clock.setUTCFullYear(year, month - 1, day);
  clock.setUTCHours(hour, minute, second);
  if (fieldsOf(clock).some((field, at) => field !== fields[at])) return undefined;
  const [hours, minutes] = [Number(zone.slice(1, 3)), Number(zone.slice(4))];
  if (hours > 23 || minutes > 59) throw new Unknowable('a time zone that is out of range');
  const offset = (zone.startsWith('-') ? -1 : 1) * (hours * 60 + minutes);
  return { clock, offset, nanoseconds: BigInt(fraction.slice(0, 9).padEnd(9, '0')) };
}

function parseTimestamp(text: string): Moment {
  const match = RFC_3339.exec(text);
  if (!match && LENIENT.test(text)) throw new Unknowable('a timestamp that is not quite RFC 3339');
  const moment = match && momentOf(match.slice(1, 7).map(Number), match[8] ?? 'Z', match[7]);
  return moment ?? refuse('The timestamp is not in the RFC 3339 format, such as 2024-05-13T07:44:12Z.');
}

const two = (number: number): string => String(number).padStart(2, '0');

const zoneText = (offset: number, separator: string): string =>
  `${offset < 0 ? '-' : '+'}${two(Math.floor(Math.abs(offset) / 60))}${separator}${two(Math.abs(offset) % 60)}`;

export function formatTimestamp({ clock, offset }: Moment): string {
  const text = clock.toISOString();
  if (!/^\d/.test(text)) throw new Unknowable('a year that does not have four digits');
  return text.slice(0, 19) + (offset === 0 ? 'Z' : zoneText(offset, ':'));
}

function parseDuration(text: string): bigint {
  spend(text.length);
  const unsigned = text.replace(/^[+-]/, '');
  if (unsigned === '0') return 0n;
  let total = 0n;
  let read = 0;
  for (const [part, whole = '', fraction = '', name = ''] of unsigned.matchAll(DURATION_PART)) {
    if (whole === '' && fraction === '') break;
    if (whole.length > 30 || fraction.length > 15) throw new Unknowable('a duration with very many digits');
    const unit = UNITS.get(name) ?? 0;
    total +=
      BigInt(whole) * BigInt(unit) + BigInt(Math.trunc(Number(fraction) * (unit / Number(`1e${fraction.length}`))));
    read += part.length;
  }
  const signed = text.startsWith('-') ? -total : total;
  if (read === 0 || read < unsigned.length) refuse('The duration is not a series of numbers and units, such as 1h30m.');
  return signed === BigInt.asIntN(64, signed) ? signed : refuse('The duration is too long.');
}

function timeadd(timestamp: string, duration: string): Value {
  const moment = parseTimestamp(timestamp);
  const shift = moment.nanoseconds + parseDuration(duration);
  const seconds = shift / SECOND - (shift % SECOND < 0n ? 1n : 0n);
  return stringValue(formatTimestamp({ ...moment, clock: new Date(moment.clock.getTime() + Number(seconds) * 1000) }));
}

function timecmp(left: string, right: string): Value {
  const instant = ({ clock, offset, nanoseconds }: Moment): bigint =>
    BigInt(clock.getTime() / 1000 - offset * 60) * SECOND + nanoseconds;
  return integerValue(Math.sign(Number(instant(parseTimestamp(left)) - instant(parseTimestamp(right)))));
}

function dateVerbs({ clock, offset }: Moment): Map<string, string> {
  const [year = 0, month = 1, day = 1, hour = 0, minute = 0, second = 0] = fieldsOf(clock);
  const [monthName = '', dayName = ''] = [MONTHS[month - 1], DAYS[clock.getUTCDay()]];
  const verbs = new Map(
    Object.entries({
      YY: two(year % 100),
      YYYY: String(year).padStart(4, '0'),
      MMM: monthName.slice(0, 3),
      MMMM: monthName,
      EEE: dayName.slice(0, 3),
      EEEE: dayName,
      AA: hour < 12 ? 'AM' : 'PM',
      aa: hour < 12 ? 'am' : 'pm',
      Z: offset === 0 ? 'Z' : zoneText(offset, ':'),
      ZZZ: offset === 0 ? 'UTC' : zoneText(offset, ''),
      ZZZZ: zoneText(offset, ''),
      ZZZZZ: zoneText(offset, ':'),
    }),
  );
  for (const [letter, number] of Object.entries({
    M: month,
    D: day,
    h: hour,
    H: hour % 12 || 12,
    m: minute,
    s: second,
  })) {
    verbs.set(letter, String(number)).set(letter + letter, two(number));
  }
  return verbs;
}

function formatdate(format: string, timestamp: string): Value {
  spend(format.length);
  const verbs = dateVerbs(parseTimestamp(timestamp));
  const text = format.replace(/''|'((?:[^']|'')*)('?)|([a-zA-Z])\3*/g, (token, literal?: string, closer?: string) => {
    if (token === "''") return "'";
    if (literal === undefined)
      return verbs.get(token) ?? refuse('The format has a letter sequence that means nothing.');
    if (!closer && literal.endsWith("'")) throw new Unknowable('a date format that ends inside quotes');
    return closer ? literal.replaceAll("''", "'") : refuse('The format has a quote that is not closed.');
  });
  return stringValue(text);
}

export const TIME: Definitions = {
  formatdate: fixed([TEXT, TEXT], STRING, formatdate),
  timeadd: fixed([TEXT, TEXT], STRING, timeadd),
  timecmp: fixed([TEXT, TEXT], NUMBER, timecmp),
};
