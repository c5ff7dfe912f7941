// Secrets that text gives away by its own form: in a URL, after a telling name, or by a token's well-known shape.
import { isCredential, secrecyOfName } from './secret-names';
import { HIDDEN } from './wording';

interface Range {
  start: number;
  end: number;
}

/** Stands in the text for each character of an interpolation, so that a pattern can take it in. */
export const HOLE = '\ue000';

/** Text that lacks all of these holds no secret that a name or a pattern would find. */
export const MAY_HOLD_SECRET =
  /pass|pw|psk|secret|secure|token|key|cred|auth|sensitive|conn|bearer|jwt|dsn|kube|bcrypt|pat\b|_wo\b|string_?data|[:\\]\/|@|\b(curl|login) |mysql|mariadb|cookie|webhook|masked|gh[pousr]_|glpat|xox|eyJ|_live_|AIza|hv[sb]\.|atlasv1/i;

/** The group named `secret` is hidden. Repetitions are bounded, so that the time stays linear. */
const SHAPES = [
  // The user too, because a token often stands in its place. A plain `git@` says nothing.
  /:(?:\\?\/){2}(?!(?:git|hg)@)(?<secret>[^\s/?#"\\]{1,2000})@/dg,
  // A password may hold a slash. After a port, an `@` starts a path's segment, a digest or a version, or is in a query.
  /:(?:\\?\/){2}(?<secret>[^\s/:"\\]{1,200}:(?!\d{1,5}[/?#](?:[^\s@"]{0,200}(?:\/@|@sha\d|@v?\d+\.\d+(?!\.\d+\.)|[?&][\w.-]+=)|@|(?<=\?)[\w.-]+=))[^\s@"\\]{1,200})@/dg,
  // Or a space or a quote, which some drivers accept. What starts like a port or its variable is none.
  /:(?:\\?\/){2}(?<secret>[\w.%+-]{1,200}:(?![\d\s$%{<"\ue000])(?:[^\n@"\\]|\\.|"(?![\s,\]})])){1,100})@(?=[\w[$\ue000])/dg,
  /[\w\ue000]:(?<secret>[^\s:@"/]{1,200})@(?!sha\d)[\w.-]{1,100}[/:(]/dg,
  /\b(?:(?:mysql|mariadb)\w* [^\n]{0,200}?(?<= )-p|(?:login [^\n]{0,200}?|sshpass )(?<= )-p )\\?["']?(?!\$)(?<secret>[^\s"'\\]+)/dg,
  /:(?:thin|oci):\w{1,100}\/(?<secret>[^\s@"]{1,200})@/dg,
  /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks|office\.com\/webhook(?:b2)?|pagerduty\.com\/(?:integration|x-ere)|api\.telegram\.org|hc-ping\.com)\/(?<secret>[^\s"'\\]+)/dg,
  /\b(?:Bearer|Authorization\\?["']?[:=] ?\\?["']?(?:Basic|[Tt]oken)) (?<secret>[\w.~+/=\ue000-]{6,})/dg,
  /\bcurl [^\n]{0,300}?(?:-u|--user)[ =]\\?["']?[^\s:]{1,100}:(?<secret>[^\s"'\\]+)/dg,
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?<secret>(?:[^-"]|-(?!----))+)/dg,
  /\b(?<secret>(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|[sr]k_live_|AIza|hv[sb]\.|eyJ[\w-]{8,400}\.eyJ|\w{14}\.atlasv1\.)[\w.-]{16,})/dg,
];

const QUERY_PARAMETER = /[?&;](?:amp;)?(?<name>[\w.-]{1,60})=(?<secret>[^\s&#;"'\\]+)/dg;
const SECRET_PARAMETER = /^(?:sig|key|code|auth|sshkey|apikey)$|signature$|token$|secret$/i;

/** The closing quote may be missing, as in text that was cut short. */
const VALUE = String.raw`(?:\\"(?<escaped>(?:(?!\\").)*)(?:\\")?|"(?<double>(?:[^"\\\n]|\\.?)*)"?|'(?<single>[^'\n]*)'?|(?<bare>[^\s"'\\{[|>=](?:[^\s"\\]|\\[^n"])*))`;
/** `PASSWORD=x`, `password: x`, `"password": "x"` and `--password x`, at the end of the name. */
const NAME_BEFORE_VALUE =
  /(?<![\w./:-])(?:--(?<flag>[A-Za-z][\w-]{0,60})(?: +(?!-)|\\?",\s{0,40}(?!\s|\\?"-))|-{0,2}(?<name>[A-Za-z_][\w.-]{0,80})\\?["']?[ \t]{0,40}(?:=(?!=)|:(?=[ \t\\"']))[ \t]{0,40})/g;
const VALUE_HERE = new RegExp(VALUE, 'dy');
/** The value that follows `name: DB_PASSWORD` in a list of environment variables. */
const VALUE_OF_PAIR = new RegExp(String.raw`(?:[\s,]|\\n){1,200}\\?"?[Vv]alue\\?"?\s?[:=]\s{0,40}${VALUE}`, 'dy');
const YAML_BLOCK = /[|>][+-]?\r?\n(?<bare>([ \t]+)\S.*(?:\r?\n\2.*)*)/dy;
/** Another program's variable, a keyword, or the address of a secret. */
const NO_SECRET =
  /^(?:\$+[({]|\$[A-Z_]+$|\{\{|(?:true|false|null|none|yes|no)[,;]?$|arn:|secret:\/\/|(?:var|local|data|module|each)\.|(?:try|lookup|file|format|coalesce)\(|\(sensitive|$)/i;
/** As in "token: the one that CI uses". */
const PROSE = /:[ \t]+[A-Za-z][a-z]* [a-z]/y;

function valueAt(pattern: RegExp, text: string, offset: number): (Range & { after: number }) | undefined {
  pattern.lastIndex = offset;
  const [start, end] = Object.values(pattern.exec(text)?.indices?.groups ?? {}).find(Boolean) ?? [];
  return start === undefined || end === undefined ? undefined : { start, end, after: pattern.lastIndex };
}

function namedValues(text: string): Range[] {
  const found: Range[] = [];
  for (const { 0: lead, index, groups } of text.matchAll(NAME_BEFORE_VALUE)) {
    const name = groups?.flag ?? groups?.name ?? '';
    const isPair = /^(?:name|key)$/i.test(name);
    if (index < (found.at(-1)?.end ?? 0) || !(isPair || secrecyOfName(name))) continue;
    let value = valueAt(VALUE_HERE, text, index + lead.length) ?? valueAt(YAML_BLOCK, text, index + lead.length);
    if (value && isPair)
      value = secrecyOfName(text.slice(value.start, value.end)) && valueAt(VALUE_OF_PAIR, text, value.after);
    if (!value || NO_SECRET.test(text.slice(value.start, value.end))) continue;
    PROSE.lastIndex = index + lead.trimEnd().length - 1;
    if (PROSE.test(text)) continue;
    // In a query string, the next parameter is no part of it.
    const length = /[?&]/.test(text[index - 1] ?? '') ? text.slice(value.start, value.end).indexOf('&') : -1;
    found.push({ start: value.start, end: length > 0 ? value.start + length : value.end });
  }
  return found;
}

/** In order, with those that touch joined and the empty ones left out. */
export function mergedRanges(ranges: readonly Range[]): Range[] {
  const result: Range[] = [];
  for (const { start, end } of ranges.toSorted((first, second) => first.start - second.start)) {
    const last = result.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else if (end > start) result.push({ start, end });
  }
  return result;
}

/** The text may be a value, or source with its escapes still in it. */
export function secretsInText(text: string): Range[] {
  if (!MAY_HOLD_SECRET.test(text)) return [];
  const parameters = [...text.matchAll(QUERY_PARAMETER)].filter(
    ({ groups }) => SECRET_PARAMETER.test(groups?.name ?? '') || secrecyOfName(groups?.name ?? ''),
  );
  const shaped = [...SHAPES.flatMap((shape) => [...text.matchAll(shape)]), ...parameters].map(({ indices }) => {
    const [start = 0, end = 0] = indices?.groups?.secret ?? [];
    return { start, end };
  });
  return mergedRanges([...shaped, ...namedValues(text)]);
}

/** A stretch of text with each of `masks` replaced. They come in order, and may overlap. */
export function withMasks(
  text: string,
  masks: readonly (Range & { text?: string })[],
  within: Range = { start: 0, end: text.length },
): string {
  let shown = '';
  let at = within.start;
  for (const { start, end, text: replacement = HIDDEN } of masks) {
    if (end <= at || start >= within.end) continue;
    shown += text.slice(at, Math.max(at, start)) + replacement;
    at = end;
  }
  return shown + text.slice(at, Math.max(at, within.end));
}

export const hideInText = (text: string): string => withMasks(text, secretsInText(text));

/** Whether a backend's setting, or an answer that is typed for one, is or holds a credential. */
export const isSecretSetting = (name: string, text: string): boolean =>
  isCredential(name) ||
  secretsInText(text).length > 0 ||
  (text.match(/(?<![\w-])[\w-]+(?="?\s*(?:=|:[\s"]))/g) ?? []).some(isCredential);
