// Holds our parse of each file against hcl2json's.

import { groupBy } from '../lib/group-by';
import { remembered } from '../lib/remembered';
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

/** What hcl2json adds to our reading of one file. */
interface Verdict {
  finding?: Diagnostic;
  reworded?: [ours: Diagnostic, theirs: Diagnostic];
}

export const isBroken = ({ diagnostics }: ParsedFile): boolean =>
  diagnostics.some(({ hidesReferences }) => hidesReferences);

async function verifyBroken({ file, diagnostics }: ParsedFile, syntaxChecker: SyntaxChecker): Promise<Verdict> {
  const ours = diagnostics.filter(({ isPlainSyntaxError }) => isPlainSyntaxError);
  if (ours.length === 0 || file.text.length > 8 * RUN_LENGTH) return {};
  const verdict = await syntaxChecker.parse(file.path, file.text);
  if (verdict.kind === 'unverified') return {};
  if (verdict.kind === 'valid') {
    const detail =
      "Kerf reports a syntax error in this file, but HashiCorp's parser reads it. The graph may lack part of it.";
    return { finding: file.diagnose({ start: 0, end: 0 }, 'warning', DISAGREE, detail) };
  }
  const same = ours.find(({ place }) => place?.line === verdict.line);
  return { reworded: same && [same, { ...same, summary: verdict.summary, detail: verdict.detail }] };
}

async function verifySound(parsed: ParsedFile, syntaxChecker: SyntaxChecker): Promise<Verdict> {
  for (const { start, end, body } of runsOf(parsed)) {
    const verdict = await syntaxChecker.parse(parsed.file.path, parsed.file.text.slice(start, end));
    const finding = judgeRun(parsed, start, body, verdict);
    if (finding) return { finding };
  }
  return {};
}

/** Roots share the files of their modules. */
const verdicts = new WeakMap<ParsedFile, Promise<Verdict>>();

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
    const verify = isBroken(parsed) ? verifyBroken : verifySound;
    const { finding, reworded } = await remembered(verdicts, parsed, () => verify(parsed, syntaxChecker));
    // One that was not judged is tried again for the next root.
    if (finding?.severity === 'note') verdicts.delete(parsed);
    if (finding) verification.findings.push(finding);
    if (reworded) verification.reworded.set(...reworded);
  }
  return verification;
}
