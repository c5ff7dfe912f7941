import { spend } from '../budget';
import { Unknowable } from '../failure';
import type { EagerFunction } from '../function-table';
import {
  add,
  calculate,
  compare,
  type Float,
  fromDouble,
  fromInteger,
  isWhole,
  negate,
  rounded,
  toDouble,
  truncate,
} from '../numbers/float';
import { floatsEqual } from '../numbers/text';
import { collectionType, NUMBER } from '../values/types';
import { integerValue, listValue, numberValue, type Value } from '../values/value';
import { converted, type Definitions, FLOAT, fixed, floatOf, INTEGER, itemsOf, raw, refuse, wholeOf } from './define';

const MOST_IN_RANGE = 1024;
const MOST_DIGITS = 2000;
const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const ZERO = fromDouble(0);

const rounding = (direction: bigint): EagerFunction =>
  fixed([FLOAT], NUMBER, (float) => {
    const moves = !isWhole(float) && float.negative === direction < 0n;
    return numberValue({ ...float, ...rounded(truncate(float) + (moves ? direction : 0n), 0, float.precision) });
  });

const extreme = (side: number): EagerFunction => ({
  parameters: [FLOAT],
  rest: FLOAT,
  returns: NUMBER,
  call: (args) => args.reduce((best, next) => (compare(floatOf(next), floatOf(best)) === side ? next : best)),
});

const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
const ODD_TERMS = [0.14798198605116586, 0.1818357216161805, 0.2857142874366239, 0.6666666666666735];
const EVEN_TERMS = [0.15313837699209373, 0.22222198432149784, 0.3999999999940942];

/** The fdlibm series in Go's order of operations. `Math.log` can differ from it in the last bit. */
function naturalLog(number: number): number {
  if (number <= 0) throw new Unknowable('an infinite or undefined number');
  let power = 0;
  let scaled = number;
  for (; scaled >= Math.SQRT2; power++) scaled /= 2;
  for (; scaled < Math.SQRT1_2; power--) scaled *= 2;
  const offset = scaled - 1;
  const ratio = offset / (2 + offset);
  const square = ratio * ratio;
  const fourth = square * square;
  const series = (terms: number[]): number => terms.reduce((sum, term) => term + fourth * sum);
  const tail = square * series(ODD_TERMS) + fourth * series(EVEN_TERMS);
  const half = 0.5 * offset * offset;
  return power * LN2_HIGH - (half - (ratio * (half + tail) + power * LN2_LOW) - offset);
}

/** By repeated squaring, as in Go: it rounds at each step, and `**` does not. */
function power(base: number, exponent: number): number {
  if (Math.abs(exponent) === 0.5 && base > 0) return exponent > 0 ? Math.sqrt(base) : 1 / Math.sqrt(base);
  if (!Number.isSafeInteger(exponent)) throw new Unknowable('a fractional power, whose last digit varies by processor');
  let result = 1;
  for (let rest = Math.abs(exponent), factor = base; rest > 0; rest = Math.floor(rest / 2), factor *= factor) {
    if (rest % 2 === 1) result *= factor;
  }
  if (base !== 0 && !(Math.abs(Math.log2(Math.abs(result))) < 1000)) {
    throw new Unknowable('a number at the edge of the 64-bit range');
  }
  return exponent < 0 ? 1 / result : result;
}

function parseint(text: Value, base: number): Value {
  if (text.kind !== 'string') refuse('The first argument must be a string.');
  if (base < 2 || base > DIGITS.length) refuse('The base must be between 2 and 62.');
  if (text.value.length > MOST_DIGITS) throw new Unknowable('a number too large or too small to compute');
  const digits = [...text.value.replace(/^[+-]/, '')].map((digit) =>
    DIGITS.indexOf(base <= 36 && digit <= 'Z' ? digit.toLowerCase() : digit),
  );
  spend(digits.length);
  if (digits.length === 0 || digits.some((digit) => digit < 0 || digit >= base)) {
    refuse('The string is not a whole number in that base.');
  }
  const size = digits.reduce((sum, digit) => sum * BigInt(base) + BigInt(digit), 0n);
  return integerValue(text.value.startsWith('-') ? -size : size);
}

function range(args: readonly Value[]): Value {
  const floats = args.map(floatOf);
  const [start = ZERO, end = ZERO, given] = floats.length === 1 ? [ZERO, ...floats] : floats;
  const step = given ?? fromInteger(compare(end, start) < 0 ? -1 : 1);
  const direction = step.mantissa < 0n ? -1 : 1;
  if (compare(start, end) === direction) refuse('The step leads away from the end.');
  const items: Value[] = [];
  for (
    let next = start;
    compare(end, next) === direction && !floatsEqual(next, end);
    next = calculate(add, next, step)
  ) {
    if (items.push(numberValue(next)) > MOST_IN_RANGE) refuse(`A range can have at most ${MOST_IN_RANGE} numbers.`);
  }
  return listValue(NUMBER, items);
}

function sum(list: Value): Value {
  const floats = itemsOf(list).map((item) => floatOf(converted(item, NUMBER)));
  if (floats.length === 0) refuse('An empty list has no sum.');
  return numberValue(floats.reduce((total: Float, next) => calculate(add, total, next)));
}

function signum(number: Value): Value {
  const whole = wholeOf(number);
  if (whole !== BigInt.asIntN(64, whole)) refuse('The number is out of range.');
  return integerValue(Math.sign(Number(whole)));
}

export const NUMERIC: Definitions = {
  abs: fixed([FLOAT], NUMBER, (float) => numberValue(float.negative ? negate(float) : float)),
  ceil: rounding(1n),
  floor: rounding(-1n),
  log: fixed([FLOAT, FLOAT], NUMBER, (number, base) =>
    numberValue(fromDouble(naturalLog(toDouble(number)) / naturalLog(toDouble(base)))),
  ),
  max: extreme(1),
  min: extreme(-1),
  parseint: fixed([raw(), INTEGER], NUMBER, parseint),
  pow: fixed([FLOAT, FLOAT], NUMBER, (base, exponent) =>
    numberValue(fromDouble(power(toDouble(base), toDouble(exponent)))),
  ),
  range: { parameters: [FLOAT, FLOAT, FLOAT], optional: 2, returns: collectionType('list', NUMBER), call: range },
  signum: fixed([raw({ type: NUMBER })], NUMBER, signum),
  sum: fixed([raw()], NUMBER, sum),
};
