// Seeded expressions that are mostly well typed, so that most have a value and some have an error.

export function randomSource(seed) {
  let state = seed;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const below = (count) => Math.floor(next() * count);
  return { below, chance: (odds) => next() < odds, pick: (choices) => choices[below(choices.length)] };
}

const split = (text) => text.trim().split(/\s*;\s*/);

// In a form, a capital letter after "@" stands for an expression of that sort: Number, String, Bool, List, Map, Any.
const LEAVES = {
  N: split('0; 1; 1; 2; 2; 3; -1; 10; 0.5; 0.1; 2.75; 1e21; 9007199254740993; 1e-7; "2"; tonumber(null)'),
  S: split(`""; "a"; "a"; "b"; "c"; "1"; "01"; "true"; "a,b"; "A b"; "é😀"; " x\\n"; tostring(null)`),
  B: split('true; true; true; false; false; false; "true"; "0"; tobool(null)'),
  L: split(
    '[]; []; ["a"]; ["a", "b"]; ["b", "a", "a"]; [1]; [2, 1]; [1, "a"]; [{ a = 1 }]; [[]]; tolist(["a"]); toset(["b", "c"]); toset([1]); tolist([]); tolist(null)',
  ),
  M: split(
    '{}; {}; { a = 1 }; { a = "x" }; { a = 1, b = "x" }; { b = [] }; { a = null }; { a = { b = 1 } }; tomap({ c = 1 }); tomap({ a = "x" }); tomap({}); tomap(null)',
  ),
};

const FORMS = {
  N: split(`@N + @N; @N - @N; @N * @N; @N / @N; @N % @N; -@N; length(@L); length(@L); length(@M); length(@S); abs(@N); ceil(@N);
    floor(@N); max(@N, @N); min(@L...); sum(@L); tonumber(@A); index(@L, @A); pow(@N, @N); log(@N, @N); signum(@N); parseint(@S, 16)`),
  S: split(`"\${@S}-\${@A}"; "x\${@S}"; "\${@N}\${@B}"; "%{ if @B }y%{ endif }"; "%{ for v in @L }\${v},%{ endfor }"; upper(@S); title(@S); join(",", @L);
    tostring(@A); format("%s-%v", @S, @A); format("n%03d", @N); format("%.3f %g %e", @N, @N, @N); substr(@S, @N, @N); replace(@S, @S, @S);
    jsonencode(@A); yamlencode(@A); trimspace(@S); trim(@S, @S); md5(@S); base64encode(@S); strrev(@S); coalesce(@S, @S)`),
  B: split(`@B && @B; @B || @B; @B && @B || @B; !@B; @A == @A; @A == null; @A != null; @S == @S; @S != ""; @N == @N; @L == @L; @M == @M; @N < @N; @N >= @N;
    can(@A); can(@A); can(@M.a); can(@L[0]); contains(@L, @A); alltrue([@B, @B]); anytrue([@B, @B]); startswith(@S, @S); tobool(@A); issensitive(@A)`),
  L: split(`[@A]; [@A, @A]; [@S, @S]; [@N, @N]; [@M, @M]; [@L, @L]; tolist(@L); tolist(@L); toset(@L); toset(@L); concat(@L, @L); concat(@L, @L); flatten([@L, @A]);
    flatten(@L); distinct(@L); compact(@L); reverse(@L); sort(@L); slice(@L, 0, @N); keys(@M); values(@M); split(",", @S); range(@N); chunklist(@L, @N);
    coalescelist(@L, @L); setunion(@L, @L); setintersection(@L, @L); setsubtract(@L, @L); setproduct(@L, @L); formatlist("%v%v", @L, @A);
    matchkeys(@L, @L, @L); cidrsubnets(@B ? "10.0.0.0/8" : @S, 1, @N); @A[*]; @L[*]; @L[*].a; @M.*.a; [for v in @L : @V]; [for k, v in @L : k]; [for k, v in @M : [k, @V]]; [for v in @L : v if @B];
    [for v in @L : v if v != @A]; regexall("[a-z]", @S)`),
  M: split(`{ a = @A }; { a = @A, b = @A }; { b = @S, c = @N }; { a = @M, b = @M }; { a = @L }; { (@S) = @A }; tomap(@M); tomap(@M); merge(@M, @M); merge(@M, @M, @A);
    merge(@L...); zipmap(["a", "b"], @L); zipmap(@L, @L); transpose(@M); { for k, v in @M : k => @V }; { for v in @L : v => @V };
    { for v in @L : @S => v... }; { for k, v in @M : k => v if @B }`),
  A: split(`@L[0]; @L[@N]; @M.a; @M.b; @M[@S]; @A.a; lookup(@M, "a", @A); lookup(@M, @S, @A); lookup(@M, "b"); element(@L, @N); one(@L); coalesce(@A, @A);
    jsondecode(jsonencode(@A)); yamldecode(yamlencode(@A)); null`),
};
/** These give the sort that is asked for, written as X. */
const WRAPPERS = split(
  '@B ? @X : @X; @B ? @X : @X; @B ? @X : @X; true ? @X : @A; @B ? @X : null; try(@X, @X); try(@X, @A); try(@M.a, @X); sensitive(@X); nonsensitive(@X); coalesce(@X, @X)',
);
const SORTS = Object.keys(LEAVES);

export function randomType(random, depth) {
  if (depth === 0 || random.chance(0.2)) return random.pick(['string', 'string', 'number', 'bool', 'any', 'any']);
  const part = () => randomType(random, depth - 1);
  const attribute = () =>
    random.pick([
      part(),
      `optional(${part()})`,
      'optional(string, "d")',
      'optional(any, [1])',
      'optional(object({ b = optional(number, 7) }), {})',
    ]);
  return random.pick([
    () => `list(${part()})`,
    () => `set(${part()})`,
    () => `map(${part()})`,
    () => `tuple([${part()}, ${part()}])`,
    () => `object({ a = ${attribute()} })`,
    () => `object({ a = ${attribute()}, b = ${attribute()} })`,
  ])();
}

/** For Terraform alone. */
export const randomConversion = (random, depth, leaf) =>
  `convert(${randomExpression(random, depth, leaf)}, ${randomType(random, 3)})`;

/** `leaf(sort, text)` may put something else in place of a part, such as the name of an unknown. */
export function randomExpression(random, depth, leaf = (_sort, text) => text) {
  const { pick, chance } = random;
  const expand = (form, sort, left) =>
    form.replace(/@([A-Z])/g, (_, letter) => {
      if (letter === 'V') return pick(['v', 'v', '[v]', '(v == null ? "n" : v)', 'try(v.a, v)', '1']);
      return `(${build(letter === 'X' ? sort : letter, left - 1)})`;
    });
  function build(wanted, left) {
    if (chance(0.01)) return pick(['null', '[][0]']);
    if (left > 0 && chance(wanted === 'A' ? 0.3 : 0.06)) return expand(pick(FORMS.A), wanted, left);
    const sort = wanted === 'A' || chance(0.02) ? pick(SORTS) : wanted;
    if (left <= 0 || (left < depth && chance(0.25))) return leaf(sort, pick(LEAVES[sort]));
    return expand(pick(chance(0.3) ? WRAPPERS : FORMS[sort]), sort, left);
  }
  return build('A', depth);
}

/** A value of the same sort as a rule, and now and then of any sort. */
export const randomLeaf = ({ pick, chance }, sort) =>
  chance(0.1) ? pick(['null', 'sensitive("s")']) : pick(LEAVES[chance(0.2) ? pick(SORTS) : sort]);
