// Lines as `terraform fmt` sees them: a heredoc or a block comment is part of the line that it starts on.
import { bomLength } from '../../../syntax/source-file';

export interface Line {
  /** Where its indentation starts and ends. `first` is absent on a blank line. */
  start: number;
  first?: number;
  /** The end of the last token before any closing comment. */
  codeEnd: number;
  /** Its first "=", with the end of the token before it and the brackets open up to there. */
  equals?: { at: number; leadEnd: number; brackets: number };
  /** Where a comment starts that follows code. */
  comment?: number;
  /** Those it opens, less those it closes. */
  brackets: number;
}

type Mode = { kind: 'code'; braces: number } | { kind: 'quoted' } | { kind: 'heredoc'; marker: string };

const CODE_TOKEN =
  /[ \t\r]+|\n|(?:#|\/\/)[^\n]*|\/\*[\s\S]*?\*\/|<<-?[\p{ID_Continue}-]+(?=\r?\n)|[=!<>]=|=>|\w+|[\s\S]/uy;
const TEXT_TOKEN = /\$\$\{|%%\{|[$%]\{|\n[^\n$%]*|[^\n$%"\\]+|[\s\S]/y;

export function splitLines(text: string): Line[] {
  let at = bomLength(text);
  let line: Line = { start: at, codeEnd: at, brackets: 0 };
  const lines = [line];
  const modes: Mode[] = [];

  function readText(mode: Mode, token: string): void {
    if (token === '${' || token === '%{') {
      modes.push({ kind: 'code', braces: 0 });
      line.brackets++;
    } else if (mode.kind === 'heredoc') {
      const endsLine = at === text.length || text[at] === '\n';
      if (token.startsWith('\n') && endsLine && token.trim() === mode.marker) modes.pop();
    } else if (token === '"') modes.pop();
    else if (token === '\\') at++;
  }

  function readCode(mode: Mode | undefined, token: string, start: number): void {
    if (token === '"') modes.push({ kind: 'quoted' });
    else if (token.startsWith('<<')) modes.push({ kind: 'heredoc', marker: token.replace(/^<<-?/, '') });
    else if (token === '=') line.equals ??= { at: start, leadEnd: line.codeEnd, brackets: line.brackets };
    else if ('([{'.includes(token)) line.brackets++;
    else if (')]}'.includes(token)) line.brackets--;
    if (mode?.kind !== 'code') return;
    if (token === '{') mode.braces++;
    else if (token === '}' && mode.braces-- === 0) modes.pop();
  }

  while (at < text.length) {
    const mode = modes.at(-1);
    const isText = mode !== undefined && mode.kind !== 'code';
    const pattern = isText ? TEXT_TOKEN : CODE_TOKEN;
    const start = at;
    pattern.lastIndex = start;
    const token = pattern.exec(text)?.[0] ?? ' ';
    at += token.length;
    if (isText) readText(mode, token);
    else if (token === '\n') {
      line = { start: at, codeEnd: at, brackets: 0 };
      lines.push(line);
      continue;
    } else if (/^[ \t\r]/.test(token)) continue;
    else if (line.first !== undefined && /^(#|\/\/)/.test(token)) {
      line.comment = start;
      continue;
    } else readCode(mode, token, start);
    line.first ??= start;
    line.codeEnd = at;
  }
  return lines;
}
