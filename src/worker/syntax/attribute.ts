// Building and keeping every expression tree is most of the cost of reading a large root, and the graph needs only
// the names that are read. So an argument in native syntax keeps those, and parses its value on first use.
import type { Attribute, Expression, FreeTraversal, Mention, Traversal, TraversalStep } from './ast';
import { parseExpression, parseOperand } from './expression';
import { Scanner, SyntaxFault } from './scanner';
import { addMentions, skimExpression } from './skim';
import type { SourceFile } from './source-file';
import { NO_STEPS } from './walk';

class DeferredAttribute implements Attribute {
  private parsed: Expression | undefined = undefined;

  constructor(
    readonly file: SourceFile,
    readonly name: string,
    readonly start: number,
    readonly end: number,
    private readonly valueStart: number,
    readonly mentions: readonly Mention[],
  ) {}

  get value(): Expression {
    this.parsed ??= parseExpression(new Scanner(this.file.text, this.valueStart));
    return this.parsed;
  }
}

/** Reads the value of the argument `name`, from just after its "=". */
export function readAttribute(scanner: Scanner, file: SourceFile, name: string, start: number): Attribute {
  const { at, depth, mentions } = scanner;
  try {
    const end = skimExpression(scanner);
    return new DeferredAttribute(file, name, start, end, at, mentions.splice(0));
  } catch (fault) {
    if (!(fault instanceof SyntaxFault)) throw fault;
    mentions.length = 0;
    Object.assign(scanner, { at, depth, skipsNewlines: false });
    const value = parseExpression(scanner);
    return { file, name, start, end: value.end, value };
  }
}

/** The free traversals of an argument's value, in source order, without parsing it. */
export function mentionsOf(attribute: Attribute): readonly Mention[] {
  if (attribute instanceof DeferredAttribute) return attribute.mentions;
  const mentions: Mention[] = [];
  addMentions(attribute.value, mentions);
  return mentions;
}

/** The skimmer gives an offset only for plain names with dots between them. */
const FIRST_NAMES = /([\w-]+)\.([\w-]+)(?:\.([\w-]+))?/y;

const nameIn = (step: TraversalStep | undefined): string | undefined =>
  step?.kind === 'attribute' ? step.name : undefined;

/** Up to three, which is enough to tell what it names. It parses nothing. */
export function firstNamesOf({ text }: SourceFile, mention: Mention): (string | undefined)[] {
  if (typeof mention !== 'number') {
    const { root, steps } = mention.traversal;
    return [root, nameIn(steps[0]), nameIn(steps[1])];
  }
  FIRST_NAMES.lastIndex = mention;
  return FIRST_NAMES.exec(text)?.slice(1) ?? [];
}

export function parseMention({ text }: SourceFile, mention: Mention): FreeTraversal {
  if (typeof mention !== 'number') return mention;
  return { traversal: parseOperand(new Scanner(text, mention)) as Traversal, following: NO_STEPS };
}
