// Turns a root into its reference graph, by the rules that Terraform's own graph follows.

import { type Address, formatAddress, withoutKeys } from '../address/address';
import type { Declaration, Module, ModuleScope, Root } from '../config/model';
import {
  type ProviderName,
  passedProviders,
  providerAddress,
  providerNameOf,
  resolveProvider,
  USES_PROVIDER,
} from '../config/providers';
import { remembered } from '../lib/remembered';
import type { Diagnostic } from '../protocol/diagnostic';
import type { NodeKind } from '../protocol/project';
import { findAttribute } from '../syntax/ast';
import { attachLinks, NO_LINKS } from './adjacency';
import { checkReferences } from './check-references';
import { findCycles } from './cycles';
import { attachImpliedLinks } from './implied-links';
import { type Graph, type GraphNode, indexByAddress, isBlock, type Link } from './model';
import type { Reference } from './reference';
import { type FoundInModule, outputNamed, referencesIn } from './references';

const CALL_ARGUMENTS = new Set(['count', 'for_each', 'depends_on', 'lifecycle', 'source', 'version', 'providers']);

/** Whether a reference in a module block decides about the call itself, and so holds back all its contents. */
const gatesCall = ({ via }: Reference): boolean => CALL_ARGUMENTS.has(via);

interface Frame {
  scope: ModuleScope;
  /** By the index of their declarations. */
  nodes: GraphNode[];
  /** The nearest expansion node around this module. */
  gate: GraphNode | undefined;
  /** By its address in the module, the configuration that a provider's name stands for. */
  providers: Map<string, GraphNode | undefined>;
  /** By resource type, the configuration that a block gets unless it names one. */
  defaultProviders: Map<string, GraphNode | null>;
}

function nodeNamed(frame: Frame | undefined, address: string): GraphNode | undefined {
  const declaration = frame?.scope.module.declarations.get(address);
  return declaration && frame?.nodes[declaration.index];
}

class Builder {
  readonly nodes: GraphNode[] = [];
  readonly links: Link[] = [];
  readonly frames = new Map<ModuleScope | undefined, Frame>();

  constructor(readonly foundIn: (module: Module) => FoundInModule) {}

  declare(scope: ModuleScope): void {
    const call = scope.caller && this.frames.get(scope.caller.scope)?.nodes[scope.caller.call.index];
    const first = this.nodes.length;
    scope.module.declarations.forEach((declaration) => {
      this.addNode(scope.prefix + declaration.address, declaration.kind, scope, declaration, call);
    });
    const nodes = this.nodes.slice(first);
    this.frames.set(scope, { scope, nodes, gate: undefined, providers: new Map(), defaultProviders: new Map() });
  }

  addNode(
    address: string,
    kind: NodeKind,
    scope: ModuleScope,
    declaration: Declaration,
    parent?: GraphNode,
  ): GraphNode {
    const node: GraphNode = {
      id: this.nodes.length,
      address,
      kind,
      scope,
      declaration,
      parent,
      top: parent?.top as GraphNode,
      opaque: kind === 'module' ? scope.opaque.get(declaration.name) : undefined,
      dynamic: kind !== 'expansion' && declaration.isRepeated,
      reads: NO_LINKS,
      readBy: NO_LINKS,
      topReads: NO_LINKS,
      topReadBy: NO_LINKS,
      impliedReads: NO_LINKS,
      impliedReadBy: NO_LINKS,
      component: 0,
    };
    node.top ??= node;
    this.nodes.push(node);
    return node;
  }

  link(from: GraphNode, to: GraphNode, kind: Link['kind'], via: string, reader = from, reference?: Reference): void {
    this.links.push({ id: this.links.length, from, to, kind, reader, via, reference });
  }

  refer(frame: Frame, from: GraphNode, reference: Reference, reader = from, via = reference.via): void {
    let target = reference.target && frame.nodes[reference.target.index];
    if (target?.kind === 'module') {
      const output = outputNamed(reference);
      target = (output && nodeNamed(this.inside(target), `output.${output}`)) || target;
    }
    if (!target || (target === from && mayNameItself(from, reference))) return;
    this.link(from, target, 'reference', via, reader, reference);
  }

  inside(call: GraphNode): Frame | undefined {
    return this.frames.get(call.scope.children.get(call.declaration.name));
  }

  providerNamed(frame: Frame, name: ProviderName): GraphNode | undefined {
    return remembered(frame.providers, providerAddress(name), () => {
      const found = resolveProvider(frame.scope, name);
      return found && this.frames.get(found.scope)?.nodes[found.declaration.index];
    });
  }

  providerOf(frame: Frame, declaration: Declaration): GraphNode | null {
    const { type, body } = declaration;
    const isDefault = !findAttribute(body, 'provider');
    let provider = isDefault ? frame.defaultProviders.get(type) : undefined;
    if (provider === undefined) {
      provider = this.providerNamed(frame, providerNameOf(declaration)) ?? null;
      if (isDefault) frame.defaultProviders.set(type, provider);
    }
    return provider;
  }

  connect(frame: Frame): void {
    const { references, starts } = this.foundIn(frame.scope.module);
    const referencesAt = (index: number): Reference[] => references.slice(starts[index], starts[index + 1]);
    frame.nodes.forEach((node, index) => {
      if (frame.gate) this.link(node, frame.gate, 'gate', 'module call');
      if (node.kind === 'module') this.connectCall(frame, node, referencesAt(index));
      else
        for (let at = starts[index] ?? 0; at < (starts[index + 1] ?? 0); at++)
          this.refer(frame, node, references[at] as Reference);
      const provider = USES_PROVIDER.has(node.kind) && this.providerOf(frame, node.declaration);
      if (provider) this.link(node, provider, 'provider', 'provider');
    });
    frame.scope.module.imports.forEach(({ target }, index) => {
      const imported = this.nearest(frame, withoutKeys(target));
      if (!imported) return;
      for (const each of referencesAt(frame.nodes.length + index))
        this.refer(frame, imported, each, imported.top, 'import');
    });
  }

  /** The node at an address, or the opaque call that hides it. */
  nearest(start: Frame, { calls, resource }: Address): GraphNode | undefined {
    let frame: Frame | undefined = start;
    let call: GraphNode | undefined;
    for (const { name } of calls) {
      call = nodeNamed(frame, `module.${name}`);
      if (!call || call.opaque) return call;
      frame = this.inside(call);
    }
    return resource ? nodeNamed(frame, formatAddress({ calls: [], resource })) : call;
  }

  connectCall(frame: Frame, call: GraphNode, references: Reference[]): void {
    const inside = this.inside(call);
    if (!inside) {
      for (const reference of references) this.refer(frame, call, reference);
      for (const { outside } of passedProviders(call.declaration)) {
        const provider = this.providerNamed(frame, outside);
        if (provider) this.link(call, provider, 'provider', 'providers');
      }
      return;
    }
    inside.gate = frame.gate;
    if (references.some(gatesCall)) {
      inside.gate = this.addNode(`${call.address} (expand)`, 'expansion', frame.scope, call.declaration, call);
      this.link(call, inside.gate, 'contents', 'module contents');
      if (frame.gate) this.link(inside.gate, frame.gate, 'gate', 'module call');
    }
    for (const reference of references) {
      const receiver = gatesCall(reference) ? inside.gate : nodeNamed(inside, `var.${reference.via}`);
      this.refer(frame, receiver ?? call, reference, call);
    }
    for (const node of inside.nodes) {
      if (node.kind !== 'check' && !node.declaration.check) this.link(call, node, 'contents', 'module contents');
    }
  }
}

/** A validation reads its own variable, and what runs after a resource is made may name that resource. */
function mayNameItself({ kind }: GraphNode, { via }: Reference): boolean {
  if (kind === 'variable') return via === 'validation';
  return kind !== 'local' && (via === 'provisioner' || via === 'connection' || via === 'lifecycle');
}

function markDataReaders(nodes: GraphNode[]): void {
  const carriers = new Set(nodes.filter(({ kind }) => kind === 'data'));
  for (const carrier of carriers) {
    for (const { reader, reference } of carrier.readBy) {
      if (!reference) continue;
      reader.dynamic = true;
      if (reader.kind === 'local') carriers.add(reader);
    }
  }
}

/** The root's own provider blocks that nothing uses. */
function unusedProviders(nodes: GraphNode[]): Declaration[] {
  const providers = nodes.filter(({ kind }) => kind === 'provider');
  const isUsed = ({ readBy, impliedReadBy, top }: GraphNode): boolean =>
    readBy.some(({ kind }) => kind === 'provider') || impliedReadBy.length > 0 || top.kind === 'module';
  return providers.filter((provider) => !isUsed(provider)).map(({ declaration }) => declaration);
}

export function findingOnce(): (module: Module) => FoundInModule {
  const found = new Map<Module, FoundInModule>();
  return (module) => remembered(found, module, () => referencesIn(module));
}

export function buildGraph(root: Root, foundIn: (module: Module) => FoundInModule): Graph {
  const builder = new Builder(foundIn);
  for (const scope of root.scopes) builder.declare(scope);
  for (const frame of builder.frames.values()) builder.connect(frame);
  const { nodes, links } = builder;
  attachLinks(nodes, links);
  attachImpliedLinks(nodes, builder.frames.get(root.scope)?.nodes ?? [], links.length);
  markDataReaders(nodes);
  const { cycles, diagnostics } = findCycles(nodes, links);
  let all: Diagnostic[] | undefined;
  return {
    root,
    nodes,
    links,
    byAddress: indexByAddress(nodes),
    blocks: nodes.filter(isBlock),
    cycles,
    // On request, since a picture does not need them.
    get diagnostics(): Diagnostic[] {
      all ??= [...root.diagnostics, ...checkReferences(root, foundIn, unusedProviders(nodes)), ...diagnostics];
      return all;
    },
  };
}
