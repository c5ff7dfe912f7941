// Finds where a root uses the outputs that it reads, through locals, variables and the outputs of its modules.
import { type Declaration, definitionsOf, type Module, type ModuleScope } from '../../config/model';
import { iteratorOf } from '../../config/tokens';
import { patternsOf } from '../../eval/values/patterns';
import type { Located } from '../../facts/facts';
import { addressOf } from '../../facts/facts';
import { remembered } from '../../lib/remembered';
import { isExact } from '../../lib/wildcards';
import type { Place } from '../../protocol/diagnostic';
import { type Attribute, type Body, type Expression, findAttribute } from '../../syntax/ast';
import type { SourceFile } from '../../syntax/source-file';
import type { SurveyedRoot } from '../surveyed-root';
import { type Bindings, type Branch, OutputFlow, type PathElement, type Trace } from './flow';

export interface ReadUse {
  /** Undefined if any output may be used. */
  name: string | undefined;
  place: Place;
  keys: Trace['keys'];
  /** The reader may go on if the output is not there. */
  isOptional: boolean;
  /** It stands in a branch, or in a block with `count` or `for_each`. */
  isConditional?: boolean;
}

/** Of one named value. More than this are taken as uses of all outputs. */
const MOST_TRACES = 2000;
const NAME = /\b(?:local|var|module|data\s*\.\s*(?:terraform_remote_state|tfe_outputs))\s*\.\s*[\p{ID_Continue}-]+/gu;
const NO_BINDINGS: Bindings = new Map();

const indexes = new WeakMap<Module, Map<string, Set<Declaration>>>();

/** By text, which finds a few too many, and builds no expression's tree. */
function mentionsIn(module: Module): Map<string, Set<Declaration>> {
  return remembered(indexes, module, () => {
    const index = new Map<string, Set<Declaration>>();
    for (const declaration of module.declarations.values())
      for (const part of definitionsOf(declaration))
        for (const [name] of part.file.slice(part).matchAll(NAME))
          remembered(index, name.replace(/\s/g, ''), () => new Set()).add(declaration);
    return index;
  });
}

const isArgument = ({ name }: Attribute): boolean => name !== 'for_each' && name !== 'depends_on';

const instanceSelector = (block: Located): PathElement[] =>
  block.declaration.isRepeated ? [{ block: addressOf(block) }] : [];

/** The attributes that a variable's type demands. The engine reads those, and drops the rest. */
function demandedBy(variable: Declaration): { name: string; isOptional: boolean }[] | undefined {
  const type = findAttribute(variable.body, 'type')?.value;
  const [shape] = type?.kind === 'call' && type.name === 'object' ? type.args : [];
  if (shape?.kind !== 'object') return undefined;
  return shape.items.flatMap(({ key, value }) =>
    key.kind === 'string' ? [{ name: key.value, isOptional: value.kind === 'call' && value.name === 'optional' }] : [],
  );
}

type FlowMaker = (file: SourceFile) => OutputFlow;

/** Binds the iterator of a body that has `for_each`. */
function iterating(body: Body, iterator: string, outer: Bindings, flowIn: FlowMaker): Bindings {
  const attribute = findAttribute(body, 'for_each');
  if (!attribute) return outer;
  const { file, value } = attribute;
  const flow = flowIn(file);
  return new Map(outer).set(
    iterator,
    flow.wrap(flow.select(flow.of(value, outer), undefined, value), ['value'], value),
  );
}

function consumeBody({ attributes, blocks }: Body, bound: Bindings, flowIn: FlowMaker): void {
  for (const { file, value } of attributes.filter(isArgument)) {
    const flow = flowIn(file);
    flow.consume(flow.of(value, bound), value);
  }
  for (const block of blocks)
    consumeBody(block, block.type === 'dynamic' ? iterating(block, iteratorOf(block), bound, flowIn) : bound, flowIn);
}

/** Where a root asks whether an output is there, as with `can` or `keys`, the answer may decide a conditional use. */
function withTestsOfPresence(uses: ReadUse[]): ReadUse[] {
  const tested = new Set(uses.filter(({ isOptional }) => isOptional).map(({ name }) => name));
  return uses.map((use) =>
    use.isConditional && (tested.has(use.name) || tested.has(undefined)) ? { ...use, isOptional: true } : use,
  );
}

export class OutputUses {
  readonly #uses = new Map<string, Map<string, ReadUse>>();
  /** By address. */
  readonly #traces = new Map<string, Map<string, Trace>>();
  readonly #waiting = new Map<string, Located>();

  constructor(readonly surveyed: SurveyedRoot) {}

  /** Follows a data source whose `attributes` hold the outputs. */
  follow(block: Located, attributes: string[]): void {
    const traces = attributes.map((name) => ({
      read: addressOf(block),
      path: [...instanceSelector(block), name],
      keys: {},
    }));
    this.#give(block.scope, block.declaration.address, traces);
  }

  /** By the address of the read. */
  finish(): Map<string, ReadUse[]> {
    for (const [address, block] of this.#waiting) {
      this.#waiting.delete(address);
      this.#visit(block);
    }
    const { scope } = this.surveyed.root;
    const flowIn: FlowMaker = (file) => this.#flow(scope, file);
    for (const { block } of scope.module.imports)
      consumeBody(block, iterating(block, 'each', NO_BINDINGS, flowIn), flowIn);
    return new Map([...this.#uses].map(([read, uses]) => [read, withTestsOfPresence([...uses.values()])]));
  }

  /** Gives back those that there is no room for. */
  #give(scope: ModuleScope, name: string, traces: readonly Trace[]): Trace[] {
    if (traces.length === 0) return [];
    const known = remembered(this.#traces, scope.prefix + name, () => new Map());
    const before = known.size;
    const room = Math.max(0, MOST_TRACES - before);
    for (const trace of traces.slice(0, room)) known.set(JSON.stringify(trace), trace);
    for (const declaration of (known.size > before && mentionsIn(scope.module).get(name)) || [])
      this.#waiting.set(scope.prefix + declaration.address, { scope, declaration });
    return traces.slice(room);
  }

  #flow(scope: ModuleScope, file: SourceFile, declaration?: Declaration): OutputFlow {
    return new OutputFlow({
      named: (address) => [...(this.#traces.get(scope.prefix + address)?.values() ?? [])],
      keysOf: (key) => declaration && this.#keysOf({ scope, declaration }, file, key),
      use: ({ read, keys }, name, span, isOptional, branches) => {
        const uses = remembered(this.#uses, read, () => new Map());
        uses.set(JSON.stringify([file.path, span.start, name, keys]), {
          name,
          place: file.place(span),
          keys,
          isOptional:
            isOptional || (declaration !== undefined && !this.#mayRun({ scope, declaration }, file, branches)),
          isConditional: branches.length > 0 || declaration?.isRepeated,
        });
      },
    });
  }

  /** False if the block has no instance that could take all of the branches, in any environment. */
  #mayRun(block: Located, file: SourceFile, branches: readonly Branch[]): boolean {
    return this.surveyed.instances(block, branches.length > 0 ? undefined : 1).some(({ instance }) =>
      branches.every(({ condition, when }) => {
        const value = instance.module.evaluation.value({ file, value: condition }, instance.names, false);
        return value.kind !== 'bool' || value.value === when;
      }),
    );
  }

  #keysOf(block: Located, file: SourceFile, value: Expression): string[] | undefined {
    const keys = this.surveyed
      .instances(block)
      .flatMap(({ instance }) => patternsOf(instance.module.evaluation.value({ file, value }, instance.names, false)));
    return keys.length > 0 && keys.every(isExact) ? [...new Set(keys)] : undefined;
  }

  /** Hands an argument's value on to what it names. Gives back the traces that end there. */
  #pass(
    { scope, declaration }: Located,
    attribute: Attribute,
    flow: OutputFlow,
    traces: readonly Trace[],
  ): readonly Trace[] {
    const { kind, name } = declaration;
    const { caller } = scope;
    if (kind === 'local') return this.#give(scope, declaration.address, traces);
    if (kind === 'output' && attribute.name === 'value' && caller) {
      const selectors = [...instanceSelector({ scope: caller.scope, declaration: caller.call }), name];
      return this.#give(caller.scope, caller.call.address, flow.wrap(traces, selectors, attribute.value));
    }
    const child = kind === 'module' ? scope.children.get(name) : undefined;
    const variable = child?.module.declarations.get(`var.${attribute.name}`);
    if (!child || !variable || traces.length === 0) return traces;
    const demanded = demandedBy(variable);
    const outputs = demanded ? traces.filter(({ path }) => path.length === 0) : [];
    for (const each of demanded ?? []) flow.select(outputs, [each.name], attribute.value, each.isOptional);
    return this.#give(
      child,
      variable.address,
      traces.filter((trace) => !outputs.includes(trace)),
    );
  }

  #visit(block: Located): void {
    const { scope, declaration } = block;
    const { kind, body } = declaration;
    const flowIn: FlowMaker = (file) => this.#flow(scope, file, declaration);
    const bound = kind === 'local' ? NO_BINDINGS : iterating(body, 'each', NO_BINDINGS, flowIn);
    for (const attribute of kind === 'local' ? body.attributes : body.attributes.filter(isArgument)) {
      const flow = flowIn(attribute.file);
      flow.consume(this.#pass(block, attribute, flow, flow.of(attribute.value, bound)), attribute.value);
    }
    consumeBody({ attributes: [], blocks: body.blocks }, bound, flowIn);
  }
}
