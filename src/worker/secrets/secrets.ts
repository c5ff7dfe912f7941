// The one place that decides what is secret in a root. Whatever Kerf shows, copies or exports asks here.
// docs/privacy.md gives the rules.
import type { ModuleScope, Root } from '../config/model';
import { parseValuesFile } from '../config/parse-file';
import { remembered } from '../lib/remembered';
import { mergedRanges, secretsInText, withMasks } from '../lib/secret-text';
import { HIDDEN } from '../lib/wording';
import type { Diagnostic } from '../protocol/diagnostic';
import type { Expression, Span } from '../syntax/ast';
import type { ParsedFile } from '../syntax/parse';
import type { SourceFile } from '../syntax/source-file';
import { KnownSecrets } from './known-secrets';
import { RootFlow } from './root-flow';
import { flowInUnit } from './unit-flow';
import { isHidden, isWhole, SECRET_USE, type Use } from './use';
import { flowInSettings, flowInValues, literalsAmong, secretsWrittenIn } from './written';

/** What the user gives the root's variables. */
interface Given {
  varFiles: readonly SourceFile[];
  typed: ReadonlyMap<string, string>;
  /** The secrets among what Terragrunt hands the engine. */
  fromUnit: readonly string[];
}

/** Where a declaration stands: the prefix of its scope, and its address there. */
export interface Position {
  prefix: string;
  address: string;
}

const isSecretAlone = (uses: readonly Use[], text: string): boolean =>
  isHidden(
    uses.filter(({ as }) => as === 'secret'),
    text,
  );

export class Secrets {
  readonly root: Root;
  readonly #spans = new WeakMap<SourceFile, Span[]>();
  readonly #uses = new Map<SourceFile, Map<Expression, Use[]> | undefined>();
  #known: KnownSecrets | undefined;
  #files: Map<string, SourceFile> | undefined;

  constructor(
    private readonly rootFlow: RootFlow,
    private readonly given: Given,
    /** Of the other revision in a comparison. */
    private readonly other?: Secrets,
  ) {
    this.root = rootFlow.root;
  }

  /**
   * For a comparison: this root, in which what is secret in the other revision is secret too. `renamed` says, by full
   * address there, where a declaration stands here.
   */
  with(other: Secrets, renamed: ReadonlyMap<string, readonly Position[]>): Secrets {
    const seeds = new Map([...(this.rootFlow.seeds ?? [])].map(([prefix, own]) => [prefix, [...own]]));
    for (const scope of other.root.scopes) {
      const { prefix } = scope;
      for (const [address, use] of other.rootFlow.flow.secretUsesIn(scope)) {
        for (const here of [{ prefix, address }, ...(renamed.get(prefix + address) ?? [])])
          remembered(seeds, here.prefix, () => []).push([here.address, use]);
      }
    }
    const { knowledge, found } = this.rootFlow;
    return new Secrets(new RootFlow(this.root, knowledge, seeds, found), this.given, other);
  }

  /** The uses of a variable, local or output, or of a block's attributes, which start with their name. */
  usesAt(scope: ModuleScope, address: string): Use[] {
    return this.rootFlow.flow.usesAt(scope, address);
  }

  /** Whether all of a variable, local or output is secret, keys too, or else all of the argument `name` of a block. */
  isWhole(scope: ModuleScope, address: string, name?: string): boolean {
    return this.usesAt(scope, address).some((use) =>
      name === undefined ? isWhole(use) : use.path[0] === name && isWhole({ ...use, path: use.path.slice(1) }),
    );
  }

  /** The uses of a file's literals, and of its calls that read or decode a file. */
  usesIn(file: SourceFile): ReadonlyMap<Expression, readonly Use[]> | undefined {
    return remembered(this.#uses, file, () => {
      const { reached, parts } = this.rootFlow.flow;
      const uses = new Map(reached.get(file));
      for (const literal of parts.get(file)?.keys() ?? []) uses.set(literal, [SECRET_USE]);
      return uses.size > 0 ? uses : undefined;
    });
  }

  /** Whether a secret comes from a file that the source at `span` reads. */
  readsSecretFile(file: SourceFile, span: Span): boolean {
    return [...(this.usesIn(file) ?? [])].some(
      ([{ kind, start, end }, uses]) =>
        kind === 'call' && start >= span.start && end <= span.end && uses.some(({ as }) => as !== 'name'),
    );
  }

  /**
   * The secrets in any file, in order. It need not be one that was read: a configuration file in a folder that the root
   * does not know, such as a generated one, is judged as the root's own.
   */
  spansIn(file: SourceFile): readonly Span[] {
    return remembered(this.#spans, file, () => {
      const ofUnit = this.#unitFiles.find((each) => each.file === file);
      const passedOn = ofUnit ? [...literalsAmong(ofUnit, this.#secretTexts()), ...this.#tracedInUnit(file)] : [];
      return mergedRanges([...secretsWrittenIn(this.rootFlow, file), ...passedOn, ...this.#knownSecrets.in(file.text)]);
    });
  }

  /** The text of a file, or of a span of it, with `(sensitive)` in place of each secret. */
  maskedText(file: SourceFile, span?: Span): string {
    return withMasks(file.text, this.spansIn(file), span);
  }

  /** Any other text for people: a message, a printed value or an id. */
  hide(text: string): string {
    const known = this.#knownSecrets;
    return withMasks(text, mergedRanges([...secretsInText(text), ...known.in(text), ...known.encodedIn(text)]));
  }

  /** A diagnostic that neither quotes a secret nor shows the line of one. */
  cleared<Shown extends Pick<Diagnostic, 'summary' | 'detail' | 'place' | 'excerpt'>>(diagnostic: Shown): Shown {
    const { place, summary, detail, excerpt } = diagnostic;
    const file = place && this.#fileAt(place.file);
    const line = file?.lineSpan(place?.line ?? 1);
    const near =
      file && line ? this.spansIn(file).filter(({ start, end }) => start < line.end && end > line.start) : [];
    // A message may quote a word that the parser took for a name.
    const words = new Set(near.flatMap((span) => file?.slice(span).match(/[\w-]{3,}/g) ?? []));
    const isQuoted = (word: string, at: number, text: string): boolean =>
      words.has(word) && (words.size <= 2 || text[at - 1] === '"');
    const clear = (text: string): string =>
      this.hide(text.replace(/[\w-]+/g, (word, at) => (isQuoted(word, at, text) ? HIDDEN : word)));
    return {
      ...diagnostic,
      summary: clear(summary),
      detail: clear(detail),
      excerpt: near.length > 0 ? undefined : excerpt && this.hide(excerpt),
    };
  }

  get #unitFiles(): ParsedFile[] {
    return this.root.scope.module.unit?.files ?? [];
  }

  #tracedInUnit(file: SourceFile): Span[] {
    const reached = flowInUnit(this.rootFlow)?.reached.get(file) ?? [];
    return [...reached].flatMap(([each, uses]) =>
      each.kind === 'string' && /\w/.test(each.value) && isHidden(uses, each.value) ? each : [],
    );
  }

  #fileAt(path: string): SourceFile | undefined {
    this.#files ??= new Map(
      [
        ...this.root.modules.flatMap(({ files }) => files.map(({ file }) => file)),
        ...this.#unitFiles.map(({ file }) => file),
        ...this.given.varFiles,
      ].map((file) => [file.path, file]),
    );
    return this.#files.get(path);
  }

  get #knownSecrets(): KnownSecrets {
    this.#known ??= new KnownSecrets([this, this.other].flatMap((each) => (each ? each.#secretTexts() : [])));
    return this.#known;
  }

  /** The texts that are secrets all by themselves, and so are secret wherever else they stand. */
  #secretTexts(): string[] {
    const { rootFlow, given } = this;
    const flows = [
      rootFlow.flow,
      ...given.varFiles.map((file) => flowInValues(rootFlow, parseValuesFile(file))),
      ...this.#unitFiles.map(({ file }) => flowInSettings(rootFlow, parseValuesFile(file))),
    ];
    const literals = flows.flatMap(({ reached }) => [...reached.values()].flatMap((inFile) => [...inFile]));
    const typed = [...given.typed].filter(([name, text]) =>
      isSecretAlone(this.usesAt(this.root.scope, `var.${name}`), text),
    );
    return [
      ...literals.flatMap(([each, uses]) =>
        each.kind === 'string' && isSecretAlone(uses, each.value) ? each.value : [],
      ),
      ...typed.map(([, text]) => text),
      ...given.fromUnit,
    ];
  }
}
