// A file that is a symbolic link may serve other roots too, so it is never changed.
import type { Estate } from '../../config/estate';
import type { GraphNode } from '../../graph/model';
import { groupBy } from '../../protocol/group-by';
import type { Finding } from '../../protocol/split';
import type { Span } from '../../syntax/ast';
import type { SourceFile } from '../../syntax/source-file';
import type { Cut } from './cut';
import { addressesOf, blocker, listed } from './finding';
import { isWritten } from './reads';
import { topAddress } from './root-faults';

export const isLinked = ({ source }: Estate, path: string): boolean => source.links?.has(path) ?? false;

/** A place that must change in the old root because `subject` leaves it. */
interface Change {
  subject: GraphNode;
  file: SourceFile;
  span: Span;
}

function changesOf(cut: Cut): Change[] {
  const { graph, members } = cut;
  const declared = cut.gone.flatMap((subject) =>
    [subject.declaration.definition, ...subject.declaration.overrides].map((span) => ({
      subject,
      file: span.file,
      span,
    })),
  );
  const imported = graph.root.scope.module.imports.flatMap(({ block, target }) => {
    const subject = graph.byAddress.get(topAddress(target));
    return subject && members.has(subject) ? { subject, file: block.file, span: block } : [];
  });
  const named = [...cut.intoCarve, ...cut.ordersOnGone]
    .filter(isWritten)
    .map(({ to, reference: { file, span } }) => ({ subject: to.top, file, span }));
  return [...declared, ...imported, ...named];
}

export function linkedFileBlockers(estate: Estate, cut: Cut): Finding[] {
  if (!cut.graph.root.scope.module.files.some(({ file }) => isLinked(estate, file.path))) return [];
  const linked = changesOf(cut).filter(({ file }) => isLinked(estate, file.path));
  return [...groupBy(linked, ({ file }) => file)].map(([file, changes]) => {
    const subjects = changes.map(({ subject }) => subject);
    const detail = `${file.path} declares or names ${listed(addressesOf(subjects))}. It is a symbolic link, so other roots may read it too. Put a copy in place of the link first.`;
    const remove = subjects.every((subject) => cut.members.has(subject)) ? subjects : [];
    const place = changes[0] && file.place(changes[0].span);
    return blocker('linked-file', 'A shared file would have to change', detail, { place, remove });
  });
}
