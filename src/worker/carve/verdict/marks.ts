// How deep in a value Terraform may have put marks of sensitivity. The bridge finds the marks themselves when it
// runs, and this says how far it must look. Too high an answer only makes the generated code longer.
import { flagOf } from '../../config/flags';
import type { Declaration, ModuleScope } from '../../config/model';
import { effectiveType } from '../../config/overrides';
import type { Facts, Located } from '../../facts/facts';
import { type Body, type Expression, findAttribute, type Step } from '../../syntax/ast';
import { forEachChild } from '../../syntax/walk';

/** No mark anywhere. 0 is a mark on the whole value at most, 1 on its elements too, and so on. */
export const UNMARKED = -1;
/** Each level doubles the engine's work on a value that is marked that deep. */
export const DEEPEST = 10;
/** For a value that cannot be followed to its end. */
const GUESS = 4;
const MOST_NESTING = 200;
/** A provider can mark an attribute of a nested block: two steps below the block's name. */
const IN_NESTED_BLOCK = 2;

const GIVES_PRIMITIVE =
  /^(\w+encode|\w+decode|format|join|template\w+|file\w*|trim\w*|upper|lower|replace|substr|length|sha\d+|md5|base64\w+|tostring|tonumber|toset)$/;

/** These put the elements that they are given into lists of their own. */
const NESTS = /^(core::)?(chunklist|setproduct)$/;

const META = /^(count|for_each|depends_on|providers?|lifecycle|provisioner|connection)$/;

type Bound = ReadonlyMap<string, number>;

const below = (depth: number, levels = 1): number => (depth < 0 ? depth : Math.min(depth + levels, DEEPEST));
const within = (depth: number, levels: number): number => (depth < 0 ? depth : Math.max(depth - levels, 0));
const deepest = (depths: number[]): number => depths.reduce((most, depth) => Math.max(most, depth), UNMARKED);

export class Marks {
  readonly #known = new Map<string, number>();
  #nesting = 0;

  constructor(readonly facts: Facts | undefined) {}

  /** For one attribute of a resource, or one output of a call. */
  ofAttribute(node: Located, name: string): number {
    return this.#remember(node, name, () => {
      const known = this.facts?.isSensitive(node, name);
      if (known === false) return UNMARKED;
      // The facts may stop at the outermost mark, and a plan compares those under it too. The source shows them.
      const paths = this.facts?.sensitivePaths(node, name) ?? [];
      const depth = node.declaration.kind === 'module' ? this.#ofOutput(node, name) : this.#ofArgument(node, name);
      return Math.min(deepest([depth, known ? 0 : UNMARKED, ...paths.map(({ length }) => length)]), DEEPEST);
    });
  }

  /** For whichever attribute of one instance has the deepest marks. */
  ofAnyAttribute(node: Located): number {
    if (this.facts?.isSensitive(node) === false) return UNMARKED;
    const paths = this.facts?.sensitivePaths(node);
    const depth = deepest(namesIn(node).map((name) => this.ofAttribute(node, name)));
    if (paths) return Math.min(deepest([depth, ...paths.map(({ length }) => Math.max(length - 1, 0))]), DEEPEST);
    return hasHiddenMarks(node) ? Math.max(depth, IN_NESTED_BLOCK) : depth;
  }

  /** Whether there may be marks in an attribute that neither the source nor the facts show. */
  isUncharted(node: Located, name: string): boolean {
    return hasHiddenMarks(node) && this.ofAttribute(node, name) >= 0 && !this.facts?.sensitivePaths(node, name);
  }

  #remember({ scope, declaration }: Located, name: string, compute: () => number): number {
    const key = `${scope.prefix}${declaration.address} ${name}`;
    let depth = this.#known.get(key);
    if (depth === undefined) {
      this.#known.set(key, GUESS);
      depth = compute();
      this.#known.set(key, depth);
    }
    return depth;
  }

  #ofOutput({ scope, declaration }: Located, name: string): number {
    const inside = scope.children.get(declaration.name);
    if (!inside) return Math.max(0, this.#ofBody(scope, declaration, declaration.body));
    const output = inside.module.declarations.get(`output.${name}`);
    if (!output) return UNMARKED;
    const depth = this.#of(inside, findAttribute(output.body, 'value')?.value);
    return flagOf(output.body, 'sensitive') ? Math.max(depth, 0) : depth;
  }

  #ofArgument(node: Located, name: string): number {
    const { scope, declaration } = node;
    const { type, body } = declaration;
    const written = findAttribute(body, type === 'terraform_data' && name === 'output' ? 'input' : name);
    const blocks = body.blocks.filter((block) => effectiveType(block) === name);
    return deepest([
      this.#inBlock(scope, declaration, written?.value),
      ...blocks.map((block) => below(this.#ofBody(scope, declaration, block), IN_NESTED_BLOCK)),
      // Terraform prints an id in the clear whatever the schema says, and an ARN is made of one.
      hasHiddenMarks(node) && name !== 'id' && name !== 'arn' ? 0 : UNMARKED,
    ]);
  }

  #ofBody(scope: ModuleScope, owner: Declaration, { attributes, blocks }: Body): number {
    const own = attributes
      .filter(({ name }) => !META.test(name))
      .map(({ value }) => this.#inBlock(scope, owner, value));
    return deepest([...own, ...blocks.map((block) => below(this.#ofBody(scope, owner, block), IN_NESTED_BLOCK))]);
  }

  #ofVariable({ scope, declaration }: Located): number {
    const { caller } = scope;
    const given = caller && findAttribute(caller.call.body, declaration.name);
    const depth = caller && given ? this.#inBlock(caller.scope, caller.call, given.value) : UNMARKED;
    return flagOf(declaration.body, 'sensitive') ? Math.max(depth, 0) : depth;
  }

  #inBlock(scope: ModuleScope, { body }: Declaration, value: Expression | undefined): number {
    const each = this.#of(scope, findAttribute(body, 'for_each')?.value);
    return this.#of(scope, value, new Map([['each', each]]));
  }

  #ofName(scope: ModuleScope, root: string, steps: readonly Step[]): number {
    const length = root === 'data' || root === 'ephemeral' || root === 'resource' ? 2 : 1;
    const names = steps.slice(0, length).map((step) => (step.kind === 'attribute' ? step.name : ''));
    const declaration = scope.module.declarations.get((root === 'resource' ? names : [root, ...names]).join('.'));
    if (!declaration) return ['path', 'terraform', 'tofu', 'count'].includes(root) ? UNMARKED : IN_NESTED_BLOCK;
    const node = { scope, declaration };
    const rest = steps.slice(length);
    if (declaration.kind === 'variable' || declaration.kind === 'local') {
      const compute = (): number =>
        declaration.kind === 'local' ? this.#of(scope, declaration.body.attributes[0]?.value) : this.#ofVariable(node);
      return afterSteps(this.#remember(node, '', compute), rest);
    }
    const [first] = rest;
    const isSplat = first?.kind === 'splat';
    const keys = declaration.isRepeated ? 1 : 0;
    const [step, ...more] = isSplat ? first.steps : rest.slice(keys);
    if (step?.kind !== 'attribute') return afterSteps(below(this.ofAnyAttribute(node), 1 + keys), rest);
    return below(afterSteps(this.ofAttribute(node, step.name), more), isSplat ? 1 : 0);
  }

  #of(scope: ModuleScope, expression: Expression | undefined, bound: Bound = new Map()): number {
    if (!expression) return UNMARKED;
    if (this.#nesting > MOST_NESTING) return GUESS;
    this.#nesting++;
    const depth = this.#ofExpression(scope, expression, bound);
    this.#nesting--;
    return depth;
  }

  #ofExpression(scope: ModuleScope, expression: Expression, bound: Bound): number {
    const of = (inner: Expression | undefined, names = bound): number => this.#of(scope, inner, names);
    const [head, steps] = expression.kind === 'access' ? [expression.source, expression.steps] : [expression, []];
    if (head.kind === 'traversal') {
      const all = [...head.steps, ...steps];
      const given = bound.get(head.root);
      const keys = steps.map((step) => (step.kind === 'index' ? Math.min(of(step.key), 0) : UNMARKED));
      return deepest([given === undefined ? this.#ofName(scope, head.root, all) : afterSteps(given, all), ...keys]);
    }
    if (expression.kind === 'for') {
      const { collection, keyName, valueName, key, value, condition, groups } = expression;
      const whole = of(collection);
      const names = new Map([...bound, [keyName ?? valueName, UNMARKED], [valueName, within(whole, 1)]]);
      const outer = Math.min(deepest([whole, of(key, names), of(condition, names)]), 0);
      return Math.max(outer, below(of(value, names), groups ? 2 : 1));
    }
    let depth = UNMARKED;
    forEachChild(expression, (child) => {
      depth = Math.max(depth, of(child));
    });
    if (expression.kind === 'tuple' || expression.kind === 'object') return below(depth);
    if (expression.kind === 'call' && NESTS.test(expression.name)) return below(depth);
    if (expression.kind === 'call' && expression.name.endsWith('sensitive')) return Math.max(depth, 0);
    const isPrimitive =
      expression.kind === 'call'
        ? GIVES_PRIMITIVE.test(expression.name)
        : /template|join|operation/.test(expression.kind);
    return isPrimitive ? Math.min(depth, 0) : depth;
  }
}

function afterSteps(depth: number, steps: readonly Step[]): number {
  const splats = steps.filter((step) => step.kind === 'splat');
  // A bare splat puts a single value into a list.
  if (splats.some((splat) => splat.steps.length === 0)) return below(depth);
  return splats.length > 0 ? depth : within(depth, steps.length);
}

/** Whether a provider's schema or an opaque module may set marks that the source does not show. */
function hasHiddenMarks({ scope, declaration: { kind, type, name } }: Located): boolean {
  return kind === 'module' ? !scope.children.has(name) : type !== 'terraform_data' && type !== 'null_resource';
}

/** The outputs of a call, or the arguments that a resource is given. */
export function namesIn({ scope, declaration }: Located): string[] {
  const { kind, name, body } = declaration;
  const inside = kind === 'module' ? scope.children.get(name) : undefined;
  if (inside)
    return [...inside.module.declarations.values()].flatMap((each) => (each.kind === 'output' ? each.name : []));
  const names = [...body.attributes.map((attribute) => attribute.name), ...body.blocks.map(effectiveType)];
  return names.filter((each) => !META.test(each));
}
