import { isIdentifier } from '../../address/address';
import type { Expression } from '../../syntax/ast';
import { parseTemplateText } from '../../syntax/parse';
import { SyntaxFault } from '../../syntax/scanner';
import { bomLength } from '../../syntax/source-file';
import { forEachExpression, forEachFreeTraversal } from '../../syntax/walk';
import { spend } from '../budget';
import { Unknowable } from '../failure';
import type { Caller } from '../function-table';
import { contentOf, unknownFrom } from '../values/unknown';
import { isMapping, type Value } from '../values/value';
import { type Definitions, fixed, raw, refuse, TEXT } from './define';
import { readText } from './files';
import { textMemo } from './text-memo';

interface Parsed {
  template: Expression;
  names: Set<string>;
  rendersTemplate: boolean;
}

const parse = textMemo((text: string): Parsed => {
  spend(text.length >> 1);
  const template = parseTemplateText(text.slice(bomLength(text)));
  if (template instanceof SyntaxFault) refuse('The template has a syntax error.');
  const names = new Set<string>();
  forEachFreeTraversal(template, [], ({ root }) => names.add(root));
  let rendersTemplate = false;
  forEachExpression(template, (each) => {
    rendersTemplate ||= each.kind === 'call' && /^(?:core::)?template/.test(each.name);
  });
  return { template, names, rendersTemplate };
});

function render(text: string, given: Value, caller: Caller): Value {
  const { template, names, rendersTemplate } = parse(text);
  const variables = contentOf(given);
  if (variables.kind === 'unknown') return unknownFrom([variables]);
  if (!isMapping(variables)) refuse('The variables must be a map or an object.');
  spend(variables.entries.size);
  if (![...variables.entries.keys()].every((name) => isIdentifier(name)))
    refuse('A key of the variables is not a valid name.');
  if (![...names].every((name) => variables.entries.has(name)))
    refuse('The template reads a variable that is not given.');
  const { value, outcome } = caller.render(template, variables.entries);
  if (outcome === 'failed') refuse('An expression in the template has an error.');
  // Only OpenTofu lets a template give null or render another one.
  if (outcome === 'doubtful' || value.kind === 'null' || rendersTemplate) caller.doubt();
  return value;
}

function templatestring(text: string, variables: Value, caller: Caller): Value {
  // Terraform refuses a template that is anything but a reference to a string.
  caller.doubt();
  const value = render(text, variables, caller);
  if (value.kind === 'unknown' || value.kind === 'string') return value;
  throw new Unknowable('a template that gives no string, on which engines differ');
}

const VARIABLES = raw({ unknowns: 'whole' });

export const TEMPLATES: Definitions = {
  templatefile: fixed([TEXT, VARIABLES], undefined, (path, variables, caller) =>
    render(readText(path, caller), variables, caller),
  ),
  templatestring: fixed([TEXT, VARIABLES], undefined, templatestring),
};
