// Turns a root into its reference graph, by the rules that Terraform's own graph follows.

import { type Address, formatAddress, withoutKeys } from '../address/address';
import type { Declaration, ModuleScope, Root } from '../config/model';
import {
  type ProviderName,
  passedProviders,
  providerAddress,
  providerNameOf,
  resolveProvider,
  USES_PROVIDER,
} from '../config/providers';
import type { NodeKind } from '../protocol/estate';
import { attachLinks, NO_LINKS } from './adjacency';
import { checkReferences } from './check-references';
import { findCycles } from './cycles';
import { type Graph, type GraphNode, isBlock, type Link, opaqueCallAround } from './model';
import { findReferences, isRepeated, outputNamed, type Reference, referencesOf } from './references';

const CALL_ARGUMENTS = new Set(['count', 'for_each', 'depends_on', 'lifecycle', 'source', 'version', 'providers']);

/** Whether a reference in a module block decides about the call itself, and so holds back all its contents. */
const gatesCall = ({ via }: Reference): boolean => CALL_ARGUMENTS.has(via);

interface Frame {
  scope: ModuleScope;
  nodes: Map<string, GraphNode>;
  /** The nearest expansion node around this module. */
  gate: GraphNode | undefined;
  providers: Map<string, GraphNode | undefined>;
}

class Builder {
  readonly nodes: GraphNode[] = [];
  readonly links: Link[] = [];
  readonly byAddress = new Map<string, GraphNode>();
  readonly frames = new Map<ModuleScope | undefined, Frame>();

  declare(scope: ModuleScope): void {
    const call = scope.caller && this.frames.get(scope.caller.scope)?.nodes.get(scope.caller.call.address);
    const nodes = new Map<string, GraphNode>();
    for (const declaration of scope.module.declarations.values()) {
      nodes.set(
        declaration.address,
        this.addNode(scope.prefix + declaration.address, declaration.kind, scope, declaration, call),
      );
    }
    this.frames.set(scope, { scope, nodes, gate: undefined, providers: new Map() });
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
      dynamic: kind !== 'expansion' && isRepeated(declaration),
      reads: NO_LINKS,
      readBy: NO_LINKS,
      topReads: NO_LINKS,
      topReadBy: NO_LINKS,
      component: 0,
    };
    node.top ??= node;
    this.nodes.push(node);
    this.byAddress.set(address, node);
    return node;
  }

  link(from: GraphNode, to: GraphNode, kind: Link['kind'], via: string, reader = from, reference?: Reference): void {
    this.links.push({ id: this.links.length, from, to, kind, reader, via, reference });
  }

  refer(frame: Frame, from: GraphNode, reference: Reference, reader = from, via = reference.via): void {
    let target = frame.nodes.get(reference.subject.address);
    if (target?.kind === 'module') {
      const output = outputNamed(reference);
      target = (output && this.inside(target)?.nodes.get(`output.${output}`)) || target;
    }
    if (!target || (target === from && mayNameItself(from, reference))) return;
    this.link(from, target, 'reference', via, reader, reference);
  }

  inside(call: GraphNode): Frame | undefined {
    return this.frames.get(call.scope.children.get(call.declaration.name));
  }

  linkProvider(frame: Frame, node: GraphNode, name: ProviderName, via: string): void {
    const key = providerAddress(name);
    if (!frame.providers.has(key)) {
      const found = resolveProvider(frame.scope, name);
      frame.providers.set(key, found && this.frames.get(found.scope)?.nodes.get(found.declaration.address));
    }
    const provider = frame.providers.get(key);
    if (provider) this.link(node, provider, 'provider', via);
  }

  connect(frame: Frame): void {
    for (const node of frame.nodes.values()) {
      if (frame.gate) this.link(node, frame.gate, 'gate', 'module call');
      if (node.kind === 'module') this.connectCall(frame, node);
      else for (const reference of referencesOf(node.declaration).references) this.refer(frame, node, reference);
      if (USES_PROVIDER.has(node.kind)) this.linkProvider(frame, node, providerNameOf(node.declaration), 'provider');
    }
    for (const { block, target } of frame.scope.module.imports) {
      const imported = this.nearest(frame.scope.prefix, withoutKeys(target));
      if (!imported) continue;
      for (const each of findReferences('import', block).references)
        this.refer(frame, imported, each, imported.top, 'import');
    }
  }

  /** The node at an address, or the opaque call that hides it. */
  nearest(prefix: string, address: Address): GraphNode | undefined {
    return opaqueCallAround(this.byAddress, address, prefix) ?? this.byAddress.get(prefix + formatAddress(address));
  }

  connectCall(frame: Frame, call: GraphNode): void {
    const { references } = referencesOf(call.declaration);
    const inside = this.inside(call);
    if (!inside) {
      for (const reference of references) this.refer(frame, call, reference);
      for (const { outside } of passedProviders(call.declaration)) this.linkProvider(frame, call, outside, 'providers');
      return;
    }
    inside.gate = frame.gate;
    if (references.some(gatesCall)) {
      inside.gate = this.addNode(`${call.address} (expand)`, 'expansion', frame.scope, call.declaration, call);
      this.link(call, inside.gate, 'contents', 'module contents');
      if (frame.gate) this.link(inside.gate, frame.gate, 'gate', 'module call');
    }
    for (const reference of references) {
      const receiver = gatesCall(reference) ? inside.gate : inside.nodes.get(`var.${reference.via}`);
      this.refer(frame, receiver ?? call, reference, call);
    }
    for (const node of inside.nodes.values()) {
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

export function buildGraph(root: Root): Graph {
  const builder = new Builder();
  for (const scope of root.scopes) builder.declare(scope);
  for (const frame of builder.frames.values()) builder.connect(frame);
  const { nodes, links, byAddress } = builder;
  attachLinks(nodes, links);
  markDataReaders(nodes);
  const { cycles, diagnostics } = findCycles(nodes);
  return {
    root,
    nodes,
    links,
    byAddress,
    blocks: nodes.filter(isBlock),
    cycles,
    diagnostics: [...root.diagnostics, ...checkReferences(root), ...diagnostics],
  };
}
