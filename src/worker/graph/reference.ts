import type { Token } from '../address/scan';
import { parseSubject, type Subject } from '../address/subject';
import type { Declaration } from '../config/model';
import { appendTokens } from '../config/tokens';
import type { Attribute, FreeTraversal, Mention, Span } from '../syntax/ast';
import { firstNamesOf, parseMention } from '../syntax/attribute';
import type { SourceFile } from '../syntax/source-file';

/**
 * `value`: the value is read. `order`: an entry of depends_on. `trigger`: an entry of replace_triggered_by.
 * `action`: an entry of an action trigger's actions.
 */
export type Role = 'value' | 'order' | 'trigger' | 'action';

/** Where a reference stands. */
export interface Site {
  /** The argument that it stands in, at any depth. */
  attribute: Attribute;
  /** The top-level argument or block that it stands in. For a dynamic block, its label. */
  via: string;
  role: Role;
  /** It stands in an action trigger, which Terraform evaluates apart from the resource. */
  inActionTrigger: boolean;
}

/** One place that reads another object. A root may have millions, so it derives what is seldom asked for. */
export class Reference implements Site {
  constructor(
    private readonly site: Site,
    private mention: Mention,
    /** How many names the subject takes. */
    private readonly subjectLength: number,
    /** What it names, if it was looked up in a module and is declared there. */
    readonly target: Declaration | undefined,
  ) {}

  private get parsed(): FreeTraversal {
    this.mention = parseMention(this.file, this.mention);
    return this.mention;
  }

  get attribute(): Attribute {
    return this.site.attribute;
  }

  get via(): string {
    return this.site.via;
  }

  get role(): Role {
    return this.site.role;
  }

  get inActionTrigger(): boolean {
    return this.site.inActionTrigger;
  }

  get file(): SourceFile {
    return this.site.attribute.file;
  }

  /** The name with its attributes and literal keys. */
  get span(): Span {
    return { start: this.parsed.traversal.start, end: this.parsed.traversal.end };
  }

  /** Only the part that names the subject: `aws_subnet.a` of `aws_subnet.a[0].id`. */
  get subjectSpan(): Span {
    const { start, steps, end } = this.parsed.traversal;
    return { start, end: steps[this.subjectLength - 2]?.end ?? end };
  }

  get subject(): Subject {
    return parseSubject(firstNamesOf(this.file, this.mention)) as Subject;
  }

  /** What follows the subject, computed keys and splats included. */
  get rest(): Token[] {
    return appendTokens(
      appendTokens([], this.parsed.traversal.steps.slice(this.subjectLength - 1)),
      this.parsed.following,
    );
  }

  /** How many of `rest` are part of the traversal, before any computed key or splat. */
  get staticLength(): number {
    return this.parsed.traversal.steps.length + 1 - this.subjectLength;
  }
}
