// Calls of functions that no engine has. The source is enough, as the engine validates switched-off blocks too.
import { didYouMean } from '../config/did-you-mean';
import type { Declaration, Module } from '../config/model';
import { FUNCTION_NAMES } from '../eval/functions/builtins';
import type { Diagnostic } from '../protocol/diagnostic';
import type { Attribute, Block, Body, Call, Expression } from '../syntax/ast';
import type { SourceFile } from '../syntax/source-file';
import { forEachChild } from '../syntax/walk';

type Report = (problem: Diagnostic) => void;

const CORE = /^core::/;

/** Whether the engine may skip this part of an expression, or ignore an error in it. */
function mayPassOver(outer: Expression, part: Expression): boolean {
  if (outer.kind === 'conditional') return part !== outer.condition;
  if (outer.kind === 'for') return part !== outer.collection;
  if (outer.kind === 'operation') return outer.rest[0]?.operator === '&&' || outer.rest[0]?.operator === '||';
  return outer.kind === 'call' && /^(?:core::)?(?:try|can)$/.test(outer.name);
}

/** A name that is like no other may belong to a newer engine, so it is only a warning. */
function unknownFunction(file: SourceFile, { name, start }: Call, mayPass: boolean): Diagnostic {
  const hint = didYouMean(name.replace(CORE, '').toLowerCase(), FUNCTION_NAMES);
  const detail = `Terraform and OpenTofu have no function "${name}"${hint ? `.${hint}` : ' in the versions that Kerf knows.'}`;
  const severity = hint && !mayPass ? 'error' : 'warning';
  return file.diagnose({ start, end: start + name.length }, severity, 'Unknown function', detail);
}

function checkArgument({ file, value }: Attribute, isSkippable: boolean, report: Report): void {
  function check(expression: Expression, mayPass: boolean): void {
    let type: Expression | undefined;
    if (expression.kind === 'call') {
      const name = expression.name.replace(CORE, '');
      if (!FUNCTION_NAMES.has(name) && !name.includes('::')) {
        report(unknownFunction(file, expression, mayPass));
        return;
      }
      if (name === 'convert') type = expression.args[1];
    }
    forEachChild(expression, (part) => {
      if (part !== type) check(part, mayPass || mayPassOver(expression, part));
    });
  }
  check(value, isSkippable);
}

function checkBody({ attributes, blocks }: Body, isSkippable: boolean, report: Report): void {
  for (const attribute of attributes) checkArgument(attribute, isSkippable, report);
  for (const block of blocks) checkBody(block, isSkippable || block.type === 'content', report);
}

/** A type looks like a call. A variable's other arguments are constants, which another check reports. */
function evaluatedPart({ kind, body }: Declaration): Body {
  if (kind === 'variable') return { ...body, attributes: [] };
  return kind === 'output' ? { ...body, attributes: body.attributes.filter(({ name }) => name !== 'type') } : body;
}

export function checkFunctions(declaration: Declaration, report: Report): void {
  if (!('broken' in declaration.definition)) checkBody(evaluatedPart(declaration), false, report);
}

/** For the blocks of a module that declare nothing. */
export function checkOtherFunctions({ imports, removed, settings }: Module, report: Report): void {
  const blocks: Block[] = [...settings, ...[...imports, ...removed].map(({ block }) => block)];
  for (const block of blocks) if (!block.broken) checkBody(block, false, report);
}
