// Follows one changing argument back through locals, variables and outputs, to the attributes that it reads.
import type { Token } from '../../address/scan';
import { appendTokens, stepsWithin } from '../../config/tokens';
import type { GraphNode, Link } from '../../graph/model';
import { type Attribute, type Body, type Expression, findAttribute, type Span } from '../../syntax/ast';
import { forEachExpression, forEachFreeTraversal, literalKey } from '../../syntax/walk';
import type { Step } from '../model';
import type { PlanOverlay } from '../overlay';

/** Null is a key that only values could tell. */
export type Wanted = readonly (Step | null)[];

/** A part of a resource or data source, a root variable, or all of a module that is not loaded. */
export interface Source {
  node: GraphNode;
  steps: Wanted;
  /** By depth, the keys of the calls around it and then its own, where the reference gives them. */
  keys: Wanted;
  /** The argument surely takes just that part. */
  isExact: boolean;
  /** On the way, a computed key chose among instances. */
  picksInstance?: boolean;
}

/** An argument, and the part of its value that is wanted. `owner` has the links of its references. */
interface Question extends Omit<Source, 'node'> {
  owner: GraphNode;
  attribute: Attribute;
}

const MOST_QUESTIONS = 5000;
const MOST_STEPS = 16;
/** These give one of their arguments, or a part of one. */
const CHOOSING = new Set(['try', 'can', 'lookup', 'coalesce', 'coalescelist', 'element', 'one', 'slice', 'merge']);

const holds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

const stepOf = (token: Token | undefined): Step | null =>
  typeof token === 'string' ? token : token?.kind === 'known' ? token.value : null;

/** Goes into object constructors as far as `steps` lead. */
function narrow(whole: Expression, wanted: Wanted): [Expression, Wanted] {
  let [expression, steps] = [whole, wanted];
  for (;;) {
    const items = expression.kind === 'object' && typeof steps[0] === 'string' ? expression.items : [];
    const item = items.findLast(({ key }) => literalKey(key) === steps[0]);
    if (item) [expression, steps] = [item.value, steps.slice(1)];
    else if (expression.kind === 'parentheses' || expression.kind === 'wrap') expression = expression.inner;
    else return [expression, steps];
  }
}

/** The stretches of an expression whose values may go unused. */
function choicesIn(expression: Expression): Span[] {
  const choices: Span[] = [];
  forEachExpression(expression, (each) => {
    const picksPart = each.kind === 'access' && each.source.kind !== 'traversal';
    if (each.kind === 'conditional') choices.push(each.whenTrue, each.whenFalse);
    else if (picksPart || each.kind === 'for' || (each.kind === 'call' && CHOOSING.has(each.name))) choices.push(each);
  });
  return choices;
}

const attributesIn = ({ attributes, blocks }: Body): Attribute[] => [...attributes, ...blocks.flatMap(attributesIn)];

type Argument = Pick<Question, 'attribute' | 'steps' | 'isExact'>;

/** The arguments of a body that set a path. A position may be one in a set, so it does not tell nested blocks apart. */
export function argumentsAt(body: Body, [name, ...rest]: readonly Step[], isExact = true): Argument[] {
  if (name === undefined) return attributesIn(body).map((attribute) => ({ attribute, steps: [], isExact: false }));
  const attribute = findAttribute(body, String(name));
  const firstPosition = rest.findIndex((step) => typeof step === 'number');
  if (attribute) return [{ attribute, steps: firstPosition < 0 ? rest : rest.slice(0, firstPosition), isExact }];
  const inner = typeof rest[0] === 'number' ? rest.slice(1) : rest;
  const blocks = body.blocks.filter(({ type, labels }) => (type === 'dynamic' ? labels[0] : type) === name);
  return blocks.flatMap((block) => {
    if (block.type !== 'dynamic') return argumentsAt(block, inner, isExact && blocks.length === 1);
    const collection = argumentsAt(block, ['for_each'], false);
    return [...collection, ...block.blocks.flatMap((content) => argumentsAt(content, inner, false))];
  });
}

class Tracer {
  readonly sources: Source[] = [];
  readonly #questions: Question[] = [];
  readonly #asked = new Set<string>();

  constructor(readonly overlay: PlanOverlay) {}

  ask(question: Question): void {
    const { owner, attribute, ...part } = question;
    const key = JSON.stringify([owner.id, attribute.start, attribute.name, part]);
    if (this.#asked.has(key)) return;
    this.#asked.add(key);
    this.#questions.push(question);
  }

  /** False if it had to give up. */
  run(): boolean {
    for (const [count, question] of this.#questions.entries()) {
      if (count === MOST_QUESTIONS) return false;
      this.#answer(question);
    }
    return true;
  }

  #answer({ owner, attribute, steps: wanted, isExact, ...way }: Question): void {
    const [expression, steps] = narrow(attribute.value, wanted);
    const choices = choicesIn(expression);
    const isOneName = expression.kind === 'traversal';
    const isSure = (span: Span): boolean =>
      isExact && (isOneName || steps.length === 0) && !choices.some((choice) => holds(choice, span));
    const passed = isOneName ? steps : [];
    for (const link of owner.reads) {
      const { reference } = link;
      if (reference?.attribute === attribute && holds(expression, reference.span))
        this.#follow(link, { ...way, steps: passed, isExact: isSure(reference.span) });
    }
    forEachFreeTraversal(expression, [], (traversal, following) => {
      const [first, ...rest] = appendTokens(appendTokens([], traversal.steps), following).map(stepOf);
      if (traversal.root !== 'each' || first !== 'value') return;
      const part = { ...way, steps: [null, ...rest, ...passed], isExact: isSure(traversal) };
      this.#askCollection(owner.kind === 'variable' && owner.parent ? owner.parent : owner, 'for_each', part);
    });
  }

  /** The count or for_each of a call is read by its expansion node. */
  #askCollection(block: GraphNode, name: string, part: Omit<Source, 'node'>): void {
    const attribute = findAttribute(block.declaration.body, name);
    const owner = this.overlay.graph.byAddress.get(`${block.address} (expand)`) ?? block;
    if (attribute) this.ask({ ...part, owner, attribute });
  }

  askRepetition(block: GraphNode): void {
    for (const name of ['count', 'for_each']) this.#askCollection(block, name, { steps: [], keys: [], isExact: false });
  }

  #follow({ to, reader, reference }: Link, part: Omit<Source, 'node'>): void {
    if (!reference?.target) return;
    const { target, rest } = reference;
    const isBlock = target.kind !== 'local' && target.kind !== 'variable';
    const within = isBlock ? stepsWithin(reference, target) : rest;
    let steps = [...within.map(stepOf), ...part.steps].slice(0, MOST_STEPS);
    let key = within.length < rest.length ? stepOf(rest[0]) : null;
    // The whole collection of a repeated block was handed on, so the next step is the key.
    if (isBlock && target.isRepeated && rest.length === 0) [key = null, ...steps] = steps;
    const isComputed = isBlock && typeof rest[0] === 'object' && rest[0].kind === 'expression';
    const depth = reader.scope.path.length;
    const keys = [...Array.from({ length: depth }, (_, at) => part.keys[at] ?? null), ...(isBlock ? [key] : [])];
    const next = { steps, keys, isExact: part.isExact, picksInstance: part.picksInstance || isComputed };
    if (target.kind !== 'module') this.reach(to, next);
    else this.#enter(to.kind === 'module' ? to : (to.parent as GraphNode), next);
  }

  #enter(call: GraphNode, { steps: [name, ...steps], ...part }: Omit<Source, 'node'>): void {
    const named = typeof name === 'string' && this.overlay.graph.byAddress.get(`${call.address}.output.${name}`);
    for (const output of named ? [named] : call.opaque ? [call] : outputsOf(call))
      this.reach(output, named ? { ...part, steps } : { ...part, steps: [], isExact: false });
  }

  reach(node: GraphNode, part: Omit<Source, 'node'>): void {
    const { kind, parent, declaration } = node;
    if (kind === 'local' || kind === 'output' || (kind === 'variable' && parent)) {
      const body = kind === 'variable' && parent ? parent.declaration.body : declaration.body;
      const attribute = findAttribute(body, kind === 'output' ? 'value' : declaration.name);
      if (attribute) this.ask({ ...part, owner: node, attribute });
      return;
    }
    this.sources.push({ ...part, node });
    // What Kerf cannot look into may hand on any of its arguments. A data source that is read late is a cause itself.
    const isReadEarly = (kind === 'data' || kind === 'ephemeral') && !this.overlay.instances.has(node);
    if (node.opaque || isReadEarly) this.askAll(node, part.keys);
  }

  askAll(owner: GraphNode, keys: Wanted = []): void {
    for (const attribute of attributesIn(owner.declaration.body))
      if (attribute.name !== 'depends_on') this.ask({ owner, attribute, steps: [], keys, isExact: false });
  }
}

export interface Trace {
  sources: Source[];
  isWhole: boolean;
}

const outputsOf = ({ reads }: GraphNode): GraphNode[] =>
  reads.flatMap(({ kind, to }) => (kind === 'contents' && to.kind === 'output' ? to : []));

function traced(overlay: PlanOverlay, start: (tracer: Tracer) => void): Trace {
  const tracer = new Tracer(overlay);
  start(tracer);
  return { isWhole: tracer.run(), sources: tracer.sources };
}

export const traceArguments = (overlay: PlanOverlay, owner: GraphNode, written: readonly Argument[]): Trace =>
  traced(overlay, (tracer) => {
    for (const each of written) tracer.ask({ ...each, owner, keys: [] });
  });

export const traceAllArguments = (overlay: PlanOverlay, owner: GraphNode): Trace =>
  traced(overlay, (tracer) => tracer.askAll(owner));

/** What decides how many instances a block has: its count or for_each, and those of the calls around it. */
export const traceRepetition = (overlay: PlanOverlay, node: GraphNode): Trace =>
  traced(overlay, (tracer) => {
    for (let block: GraphNode | undefined = node; block; block = block.parent) tracer.askRepetition(block);
  });
