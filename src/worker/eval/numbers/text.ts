// Numbers to and from decimal text, digit for digit as the engine does it.
import { spend, spendOnText } from '../budget';
import { Unknowable } from '../failure';
import { bitLength, divide, type Float, isWhole, LITERAL_PRECISION, magnitude, product, rounded } from './float';

const NUMBER = /^([+-]?)(\d*)(?:\.(\d*))?(?:([eEpP])([+-]?\d+))?$/;
const MOST_DIGITS = 2400;
const GUARD_BITS = 64;
const TABLED_POWERS = 27;
/** What the arithmetic on a few hundred digits costs, in steps. */
const DECIMAL_COST = 20;

/** The engine's power is rounded on the way, which can show in the last bit of a number such as 1e-300. */
function powerOfFive(power: number): Float {
  const precision = LITERAL_PRECISION + GUARD_BITS;
  let result = rounded(5n ** BigInt(Math.min(power, TABLED_POWERS)), 0, precision);
  let factor = rounded(5n, 0, precision + GUARD_BITS);
  for (let rest = power - TABLED_POWERS; rest > 0; rest >>= 1) {
    if (rest & 1) result = product(result, factor, precision);
    if (rest > 1) factor = product(factor, factor, factor.precision);
  }
  return result;
}

export function parseFloatText(text: string): Float | undefined {
  spendOnText(text.length);
  if (/^[+-]?[iI]nf$/.test(text)) throw new Unknowable('an infinite number');
  const [, sign, whole = '', fraction = '', marker = 'e', scale = '0'] = NUMBER.exec(text) ?? [];
  if (whole === '' && fraction === '') return undefined;
  if (text.length > MOST_DIGITS || Math.abs(Number(scale)) > MOST_DIGITS) {
    throw new Unknowable('a number too large or too small to compute');
  }
  const mantissa = BigInt(sign + whole + fraction);
  const twos = Number(scale) - fraction.length;
  const fives = marker.toLowerCase() === 'p' ? -fraction.length : twos;
  if (fives === 0) return rounded(mantissa, twos, LITERAL_PRECISION, sign === '-');
  const exact = rounded(mantissa, twos, Number.POSITIVE_INFINITY, sign === '-');
  return (fives < 0 ? divide : product)(exact, powerOfFive(Math.abs(fives)), LITERAL_PRECISION);
}

/** `0.digits · 10^point`, without a sign or trailing zeros. Zero has no digits. */
interface Decimal {
  digits: string;
  point: number;
}

function decimal(digits: string, point: number): Decimal {
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return { digits: digits.slice(0, end), point: end === 0 ? 0 : point };
}

function exactDecimal(mantissa: bigint, exponent: number): Decimal {
  spend(DECIMAL_COST + ((bitLength(mantissa) + Math.abs(exponent)) >> 5));
  const size = magnitude(mantissa);
  const digits = String(exponent < 0 ? size * 5n ** BigInt(-exponent) : size << BigInt(exponent));
  return decimal(digits, digits.length + Math.min(0, exponent));
}

function roundUp({ digits, point }: Decimal, count: number): Decimal {
  const raised = String(BigInt(digits.slice(0, count)) + 1n);
  return decimal(raised, point + raised.length - count);
}

function roundDigits(number: Decimal, count: number): Decimal {
  const { digits, point } = number;
  if (count >= digits.length) return number;
  if (count < 0) return decimal('', 0);
  const isTie = digits.slice(count) === '5';
  const goesUp = isTie ? Number(digits[count - 1] ?? 0) % 2 === 1 : digits.charAt(count) >= '5';
  return goesUp ? roundUp(number, count) : decimal(digits.slice(0, count), point);
}

/** The fewest digits that lie within half a unit in the last place. */
function shortestDecimal({ mantissa, exponent, precision }: Float): Decimal {
  const exact = exactDecimal(mantissa, exponent);
  if (mantissa === 0n) return exact;
  const shift = precision + 1 - bitLength(mantissa);
  const halves = magnitude(mantissa) << BigInt(shift);
  const lower = exactDecimal(halves - 1n, exponent - shift).digits;
  const upper = exactDecimal(halves + 1n, exponent - shift).digits;
  const includesBounds = (halves & 2n) === 0n;
  for (let count = 1; count < exact.digits.length; count++) {
    const [low = 0, digit = 0, high = 0] = [lower, exact.digits, upper].map((text) => Number(text[count - 1] ?? 0));
    const mayGoDown = low !== digit || (includesBounds && count === lower.length);
    const mayGoUp = digit !== high && (includesBounds || digit + 1 < high || count < upper.length);
    if (mayGoDown && mayGoUp) return roundDigits(exact, count);
    if (mayGoDown) return decimal(exact.digits.slice(0, count), exact.point);
    if (mayGoUp) return roundUp(exact, count);
  }
  return exact;
}

function fixed({ digits, point }: Decimal, places = Math.max(0, digits.length - point)): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, '0') : '0';
  const fraction = point < 0 ? '0'.repeat(-point) + digits : digits.slice(point);
  return places > 0 ? `${whole}.${fraction.padEnd(places, '0')}` : whole;
}

function scientific({ digits, point }: Decimal, places?: number): string {
  const power = digits === '' ? 0 : point - 1;
  return `${fixed({ digits, point: 1 }, places)}e${power < 0 ? '-' : '+'}${String(Math.abs(power)).padStart(2, '0')}`;
}

/** The size of a number in the style of printf's `%e`, `%f` or `%g`. Only `%g` goes without a precision. */
export function unsignedText(float: Float, style: 'e' | 'f' | 'g', precision?: number): string {
  if (precision === undefined) {
    const shortest = shortestDecimal(float);
    return shortest.point < -3 || shortest.point > 6 ? scientific(shortest) : fixed(shortest);
  }
  const exact = exactDecimal(float.mantissa, float.exponent);
  if (style === 'e') return scientific(roundDigits(exact, precision + 1), precision);
  if (style === 'f') return fixed(roundDigits(exact, exact.point + precision), precision);
  const count = Math.max(1, precision);
  const short = roundDigits(exact, count);
  return short.point < -3 || short.point > count ? scientific(short) : fixed(short);
}

/** What a number gives as a string. */
export function floatText(float: Float): string {
  spend(bitLength(float.mantissa) >> 5);
  const isExact = isWhole(float) && bitLength(float.mantissa) <= float.precision;
  return (float.negative ? '-' : '') + (isExact ? String(magnitude(float.mantissa)) : fixed(shortestDecimal(float)));
}

/** Fractions are equal when they print alike, whatever their precision. */
export function floatsEqual(left: Float, right: Float): boolean {
  if (isWhole(left) || isWhole(right)) return left.exponent === right.exponent && left.mantissa === right.mantissa;
  return floatText(left) === floatText(right);
}
