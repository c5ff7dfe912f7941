// The old root without the carve: first as it must be in order to forget, then as it can be afterwards.
import type { GraphNode } from '../../graph/model';
import type { Finding } from '../../protocol/split';
import { addressesOf, listed, warning } from '../verdict/finding';
import { contentsOf } from '../verdict/needs';
import type { Substitutes } from './bridge/bridge';
import { sharedFiles } from './files/copies';
import { withoutValues } from './files/var-files';
import { type Objects, oldObjects, providersOf } from './placement';
import { dropRequirements, revisionFor, valueLinksOut } from './rewrite';
import { blockOf, commentOf, fileOf } from './text/hcl';
import { isEmptied, revised } from './text/revise';
import type { Draft, Texts, Workshop } from './workshop';

export interface OldObjects {
  /** With the providers of the carve, without which it cannot be forgotten. */
  forgetting: Objects;
  final: Objects;
  warnings: Finding[];
}

const fileOfNode = ({ declaration }: GraphNode): string => declaration.definition.file.path;

/** `lasting` is what the generated code needs. */
export async function placeOldObjects({ estate, cut }: Workshop, lasting: readonly GraphNode[]): Promise<OldObjects> {
  const needed = oldObjects(cut, lasting);
  const unused = [...cut.taken.keys()].filter((node) => !needed.has(node));
  const isOptional = (node: GraphNode): boolean => !cut.members.has(node) && !cut.readers.has(node);
  const edited = new Set(unused.filter((node) => !isOptional(node)).map(fileOfNode));
  const shared = await sharedFiles(
    estate,
    [...new Set(unused.map(fileOfNode))].filter((path) => !edited.has(path)),
  );
  const kept = unused.filter((node) => shared.has(fileOfNode(node)));
  const providers = unused.filter(({ kind }) => kind === 'provider');
  const detail = `The old root no longer uses ${listed(addressesOf(kept))}. Kerf leaves ${listed(shared)} as it is, because the same file is in another folder, as a symbolic link would be.`;
  return {
    forgetting: oldObjects(cut, [...lasting, ...kept, ...providers]),
    final: oldObjects(cut, [...lasting, ...kept]),
    warnings: kept.length > 0 ? [warning('left-behind', 'A shared file is not cleared', detail)] : [],
  };
}

export function removedFile({ cut: { members } }: Workshop, newOwner: string): string {
  const forget = (address: string): string =>
    blockOf('removed', [`from = ${address}`, '', blockOf('lifecycle', ['destroy = false'])]);
  const heading = commentOf(
    `${newOwner} This root forgets them, and destroys nothing.`,
    'Keep these blocks until every workspace has applied them.',
  );
  return fileOf([heading, ...addressesOf(members).map(forget)]);
}

interface Additions {
  /** Generated files that are the same at every stage. */
  texts: Texts;
  substitutes: Substitutes | undefined;
  /** Where the substitutes are declared. */
  path: string;
}

export function draftOldRoot(shop: Workshop, objects: Objects, additions: Additions, isFinal: boolean): Draft {
  const { estate, cut, module, varFiles } = shop;
  const { graph } = cut;
  const revision = revisionFor(graph, objects, additions.substitutes);
  const used = isFinal && providersOf(graph, objects);
  const wasUsed = used && providersOf(graph, new Set(contentsOf(graph).keys()));
  const read = new Set(valueLinksOut(objects).map(({ to }) => to.top));
  const lookedUp = cut.mode === 'release' ? providersOf(graph, read) : undefined;
  if (used && wasUsed)
    dropRequirements(graph, revision, (source) => wasUsed.has(source) && !used.has(source) && !lookedUp?.has(source));

  const texts = new Map(additions.texts);
  for (const parsed of module.files) {
    const { path } = parsed.file;
    // Without x.tofu, OpenTofu would start to read x.tf.
    const hidesAnother = path.includes('.tofu') && estate.has(path.replace(/\.tofu(\.json)?$/, '.tf$1'));
    texts.set(path, isEmptied(parsed, revision) && !hidesAnother ? null : revised(parsed, revision));
  }
  const isGone = (name: string): boolean => {
    const variable = graph.byAddress.get(`var.${name}`);
    return variable !== undefined && !objects.has(variable);
  };
  for (const file of varFiles.filter(({ ownPath }) => ownPath)) {
    const values = withoutValues(file, isGone);
    // Scripts may name the others, so those stay even if they are empty.
    const isDeleted = file.use === 'auto' && isEmptied(file.parsed, values);
    texts.set(file.parsed.file.path, isDeleted ? null : revised(file.parsed, values));
  }
  if (read.size > 0 && additions.substitutes) texts.set(additions.path, additions.substitutes.fileFor(read));
  return { folder: module.folder, objects, revision, texts };
}
