// Holds our parse of each file against hcl2json's.

import { groupBy } from '../lib/group-by';
import type { Diagnostic } from '../protocol/diagnostic';
import type { Block, Body } from './ast';
import type { SyntaxChecker, SyntaxResult } from './checker';
import type { ParsedFile } from './parse';

/** hcl2json takes over 100 bytes of memory for each byte, so a large file goes in runs of whole blocks. */
const RUN_LENGTH = 128 * 1024;

export interface Verification {
  files: number;
  /** Our syntax errors, in HashiCorp's words. */
  reworded: Map<Diagnostic, Diagnostic>;
  /** Disagreements, and files that hcl2json could not judge. */
  findings: Diagnostic[];
}

type Json = Record<string, unknown>;

const sameNames = (ours: Iterable<string>, theirs: unknown): boolean => {
  const names = new Set(ours);
  const keys = theirs && typeof theirs === 'object' ? Object.keys(theirs) : [];
  return keys.length === names.size && keys.every((key) => names.has(key));
};

function sameBlocks(blocks: Block[], depth: number, theirs: unknown): boolean {
  if (blocks.every(({ labels }) => labels.length <= depth)) {
    return (
      Array.isArray(theirs) &&
      theirs.length === blocks.length &&
      blocks.every((block, at) => sameBody(block, theirs[at]))
    );
  }
  const byLabel = groupBy(blocks, ({ labels }) => labels[depth] ?? '');
  return (
    sameNames(byLabel.keys(), theirs) &&
    [...byLabel].every(([label, group]) => sameBlocks(group, depth + 1, (theirs as Json)[label]))
  );
}

function sameBody({ attributes, blocks }: Body, theirs: unknown): boolean {
  const byType = groupBy(blocks, ({ type }) => type);
  const names = attributes.map(({ name }) => name);
  // Where an argument and a block share a name, hcl2json keeps only the argument.
  return (
    sameNames([...names, ...byType.keys()], theirs) &&
    [...byType].every(([type, group]) => names.includes(type) || sameBlocks(group, 0, (theirs as Json)[type]))
  );
}

function* runsOf({ file, body }: ParsedFile): Generator<{ start: number; end: number; body: Body }> {
  let start = 0;
  let blocks: Block[] = [];
  for (const block of body.blocks) {
    if (block.start - start > RUN_LENGTH && body.attributes.length === 0) {
      yield { start, end: block.start, body: { attributes: [], blocks } };
      [start, blocks] = [block.start, []];
    }
    blocks.push(block);
  }
  yield { start, end: file.text.length, body: { attributes: body.attributes, blocks } };
}

const DISAGREE = 'The two parsers disagree';

function judgeRun({ file }: ParsedFile, start: number, body: Body, verdict: SyntaxResult): Diagnostic | undefined {
  const top = { start, end: start };
  if (verdict.kind === 'unverified') {
    return file.diagnose(
      top,
      'note',
      'Syntax not confirmed',
      `Only Kerf's own parser read this file: ${verdict.reason}.`,
    );
  }
  if (verdict.kind === 'valid') {
    if (sameBody(body, JSON.parse(verdict.json))) return undefined;
    return file.diagnose(
      top,
      'warning',
      DISAGREE,
      "HashiCorp's parser finds other blocks or arguments in this file than Kerf does.",
    );
  }
  const line = file.lineSpan(file.lineAt(start) + verdict.line - 1);
  const detail = `Kerf reads this, but HashiCorp's parser says: ${verdict.summary}. ${verdict.detail} It may be newer syntax than Kerf's copy of that parser knows.`;
  return file.diagnose(line, 'warning', DISAGREE, detail);
}

async function verifyBroken(
  parsed: ParsedFile,
  ours: Diagnostic[],
  syntaxChecker: SyntaxChecker,
  into: Verification,
): Promise<void> {
  const { file } = parsed;
  if (file.text.length > 8 * RUN_LENGTH) return;
  const verdict = await syntaxChecker.parse(file.path, file.text);
  if (verdict.kind === 'valid') {
    const detail =
      "Kerf reports a syntax error in this file, but HashiCorp's parser reads it. The graph may lack part of it.";
    into.findings.push(file.diagnose({ start: 0, end: 0 }, 'warning', DISAGREE, detail));
  } else if (verdict.kind === 'invalid') {
    const same = ours.find(({ place }) => place?.line === verdict.line);
    if (same) into.reworded.set(same, { ...same, summary: verdict.summary, detail: verdict.detail });
  }
}

/** `proceed` is told the progress, and can end the work by giving false. hcl2json reads native syntax only. */
export async function verifyFiles(
  files: readonly ParsedFile[],
  syntaxChecker: SyntaxChecker,
  proceed: (done: number, total: number) => boolean,
): Promise<Verification> {
  const native = files.filter(({ file }) => !file.isJson);
  const verification: Verification = { files: native.length, reworded: new Map(), findings: [] };
  for (const [done, parsed] of native.entries()) {
    if (!proceed(done, native.length)) break;
    if (parsed.diagnostics.some(({ hidesReferences }) => hidesReferences)) {
      const plain = parsed.diagnostics.filter(({ isPlainSyntaxError }) => isPlainSyntaxError);
      if (plain.length > 0) await verifyBroken(parsed, plain, syntaxChecker, verification);
      continue;
    }
    for (const { start, end, body } of runsOf(parsed)) {
      const verdict = await syntaxChecker.parse(parsed.file.path, parsed.file.text.slice(start, end));
      const finding = judgeRun(parsed, start, body, verdict);
      if (!finding) continue;
      verification.findings.push(finding);
      break;
    }
  }
  return verification;
}
