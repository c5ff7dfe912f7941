// Building and keeping every expression tree is most of the cost of parsing, and the graph needs only the names that
// are read. So an argument in native syntax keeps those, and parses its value on first use.
import type { Attribute, Expression, Mentions } from './ast';
import { parseExpression } from './expression';
import { Scanner, SyntaxFault } from './scanner';
import { addMentions, skimExpression } from './skim';
import type { SourceFile } from './source-file';

/** A stretch of a list that the arguments of one file share. */
interface MentionRange {
  mentions: Readonly<Mentions>;
  firstMention: number;
  endOfMentions: number;
}

class DeferredAttribute implements Attribute, MentionRange {
  private parsed: Expression | undefined = undefined;

  constructor(
    readonly file: SourceFile,
    readonly name: string,
    readonly start: number,
    readonly end: number,
    private readonly valueStart: number,
    readonly mentions: Mentions,
    readonly firstMention: number,
    readonly endOfMentions: number,
  ) {}

  get value(): Expression {
    this.parsed ??= this.parse();
    return this.parsed;
  }

  parse(): Expression {
    return this.parsed ?? parseExpression(new Scanner(this.file.text, this.valueStart));
  }
}

/** Reads the value of the argument `name`, from just after its "=". */
export function readAttribute(scanner: Scanner, file: SourceFile, name: string, start: number): Attribute {
  const { at, depth, mentions } = scanner;
  const first = mentions.length;
  let end: number;
  try {
    end = skimExpression(scanner);
  } catch (fault) {
    if (!(fault instanceof SyntaxFault)) throw fault;
    Object.assign(scanner, { at, depth, skipsNewlines: false });
    const value = parseExpression(scanner);
    mentions.length = first;
    addMentions(value, mentions);
    end = value.end;
  }
  return new DeferredAttribute(file, name, start, end, at, mentions, first, mentions.length);
}

/** An argument's value for one use, which does not keep the tree alive. */
export const passingValue = (attribute: Attribute): Expression =>
  attribute instanceof DeferredAttribute ? attribute.parse() : attribute.value;

/** The free traversals of an argument's value, without parsing it. */
export function mentionsOf(attribute: Attribute): MentionRange {
  if (attribute instanceof DeferredAttribute) return attribute;
  const mentions: Mentions = [];
  addMentions(attribute.value, mentions);
  return { mentions, firstMention: 0, endOfMentions: mentions.length };
}
