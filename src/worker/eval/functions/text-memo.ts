const MOST_ENTRIES = 2000;
const MOST_CHARACTERS = 32_000_000;

/** Remembers results by their text: every instance of a module parses the same patterns, templates and YAML. */
export function textMemo<Result>(compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  let characters = 0;
  return (text) => {
    const known = results.get(text);
    if (known !== undefined) return known;
    const result = compute(text);
    characters += text.length;
    if (results.size >= MOST_ENTRIES || characters > MOST_CHARACTERS) {
      results.clear();
      characters = text.length;
    }
    results.set(text, result);
    return result;
  };
}
