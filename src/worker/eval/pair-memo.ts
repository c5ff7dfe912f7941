/** Remembers results for as long as both arguments live: a loop often converts one large value again and again. */
export function pairMemo<First extends object, Second extends object, Result>(
  compute: (first: First, second: Second) => Result,
): (first: First, second: Second) => Result {
  const results = new WeakMap<First, WeakMap<Second, Result>>();
  return (first, second) => {
    const known = results.get(first)?.get(second);
    if (known !== undefined) return known;
    const result = compute(first, second);
    results.set(first, (results.get(first) ?? new WeakMap()).set(second, result));
    return result;
  };
}
