// Binary floats that each carry their own precision and round to nearest even, as the engine's do. Decimal libraries
// give other digits: literals have 512 bits, but a length has 64 and the result of `pow` has 53.
import { spend } from '../budget';
import { Unknowable } from '../failure';

/** `mantissa · 2^exponent`. A whole number has exponent 0; any other has an odd mantissa and a negative exponent. */
export interface Float {
  readonly mantissa: bigint;
  readonly exponent: number;
  readonly precision: number;
  /** Apart from the mantissa's sign, because the engine has a negative zero. */
  readonly negative: boolean;
  /** The engine may have the same whole number with another precision. */
  readonly hasOpenPrecision?: boolean;
}

export const LITERAL_PRECISION = 512;
const INTEGER_PRECISION = 64;
const DOUBLE_PRECISION = 53;
const MOST_BITS = 8192;
const SMALL = 2n ** 32n;

export const magnitude = (whole: bigint): bigint => (whole < 0n ? -whole : whole);

export function bitLength(whole: bigint): number {
  const size = magnitude(whole);
  if (size < SMALL) return 32 - Math.clz32(Number(size));
  const hex = size.toString(16);
  return hex.length * 4 + 28 - Math.clz32(Number.parseInt(hex.charAt(0), 16));
}

const trailingZeros = (whole: bigint): number => bitLength(whole & -whole) - 1;

/** Drops the lowest bits, rounding to nearest even. */
function shiftRounded(size: bigint, bits: number): bigint {
  const shift = BigInt(bits);
  const kept = size >> shift;
  const twiceDropped = (size - (kept << shift)) << 1n;
  const unit = 1n << shift;
  return twiceDropped > unit || (twiceDropped === unit && kept & 1n) ? kept + 1n : kept;
}

export function rounded(mantissa: bigint, exponent: number, precision: number, negative = mantissa < 0n): Float {
  if (mantissa === 0n) return { mantissa, exponent: 0, precision, negative };
  const bits = bitLength(mantissa);
  if (exponent === 0 && bits <= precision && bits <= MOST_BITS) return { mantissa, exponent, precision, negative };
  if (Math.abs(bits + exponent) > MOST_BITS) throw new Unknowable('a number too large or too small to compute');
  spend(1 + (bits >> 7));
  const excess = Math.max(0, bits - precision);
  const size = excess > 0 ? shiftRounded(magnitude(mantissa), excess) : magnitude(mantissa);
  const shift = Math.min(trailingZeros(size), -(exponent + excess));
  const normal = size >> BigInt(shift);
  return { mantissa: negative ? -normal : normal, exponent: exponent + excess + shift, precision, negative };
}

export function fromInteger(whole: bigint | number): Float {
  const mantissa = BigInt(whole);
  return rounded(mantissa, 0, Math.max(INTEGER_PRECISION, bitLength(mantissa)));
}

export function fromDouble(double: number): Float {
  if (!Number.isFinite(double)) throw new Unknowable('an infinite or undefined number');
  let exponent = 0;
  let scaled = double;
  for (; !Number.isInteger(scaled); exponent--) scaled *= 2;
  return rounded(BigInt(scaled), exponent, DOUBLE_PRECISION, double < 0 || Object.is(double, -0));
}

export function toDouble(float: Float): number {
  const { mantissa, exponent, negative } = rounded(float.mantissa, float.exponent, DOUBLE_PRECISION, float.negative);
  if (Math.abs(bitLength(mantissa) + exponent) > 960) throw new Unknowable('a number at the edge of the 64-bit range');
  return mantissa === 0n && negative ? -0 : Number(mantissa) / Number(1n << BigInt(-exponent));
}

export const isWhole = (float: Float): boolean => float.exponent === 0;

/** Whether every precision holds it exactly. */
export const isSmallWhole = (float: Float): boolean => isWhole(float) && bitLength(float.mantissa) <= DOUBLE_PRECISION;

/** Rounds towards zero. */
export const truncate = ({ mantissa, exponent }: Float): bigint => mantissa / (1n << BigInt(-exponent));

export const negate = (float: Float): Float => ({ ...float, mantissa: -float.mantissa, negative: !float.negative });

const scaledTo = (float: Float, exponent: number): bigint => float.mantissa << BigInt(float.exponent - exponent);

export function compare(left: Float, right: Float): number {
  const exponent = Math.min(left.exponent, right.exponent);
  const difference = scaledTo(left, exponent) - scaledTo(right, exponent);
  return difference < 0n ? -1 : Number(difference > 0n);
}

const widest = (left: Float, right: Float): number => Math.max(left.precision, right.precision);

/** Applies an operator. Where an operand's precision is open, the result must not depend on it. */
export function calculate(operator: (left: Float, right: Float) => Float, left: Float, right: Float): Float {
  const result = operator(left, right);
  const isFirm = (float: Float): boolean => !float.hasOpenPrecision && float.precision >= LITERAL_PRECISION;
  if (!(left.hasOpenPrecision || right.hasOpenPrecision) || isFirm(left) || isFirm(right)) return result;
  if (![left, right, result].every(isSmallWhole)) throw new Unknowable('the type of a value that is not known');
  return { ...result, hasOpenPrecision: true };
}

export function add(left: Float, right: Float, precision = widest(left, right)): Float {
  const exponent = Math.min(left.exponent, right.exponent);
  const sum = scaledTo(left, exponent) + scaledTo(right, exponent);
  return rounded(sum, exponent, precision, sum === 0n ? left.negative && right.negative : sum < 0n);
}

export const product = (left: Float, right: Float, precision: number): Float =>
  rounded(left.mantissa * right.mantissa, left.exponent + right.exponent, precision, left.negative !== right.negative);

/** The product takes as many bits as it needs, up to those of a literal. */
export function multiply(left: Float, right: Float): Float {
  const result = product(left, right, LITERAL_PRECISION);
  const needed = bitLength(result.mantissa) - trailingZeros(result.mantissa);
  return { ...result, precision: Math.max(widest(left, right), needed) };
}

export function divide(left: Float, right: Float, precision = widest(left, right)): Float {
  if (right.mantissa === 0n) throw new Unknowable('a division by zero');
  const shift = Math.max(0, precision + 2 + bitLength(right.mantissa) - bitLength(left.mantissa));
  const dividend = magnitude(left.mantissa) << BigInt(shift);
  const divisor = magnitude(right.mantissa);
  // One more bit records whether there is a remainder, which decides a tie.
  const size = ((dividend / divisor) << 1n) | BigInt(dividend % divisor !== 0n);
  const negative = left.negative !== right.negative;
  return rounded(negative ? -size : size, left.exponent - right.exponent - shift - 1, precision, negative);
}

export function modulo(left: Float, right: Float): Float {
  if (right.mantissa === 0n) return left;
  const times = rounded(truncate(divide(left, right)), 0, left.precision);
  return add(left, negate(product(right, times, left.precision)), left.precision);
}
