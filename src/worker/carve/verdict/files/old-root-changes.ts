import { definitionsOf } from '../../../config/model';
import type { GraphNode } from '../../../graph/model';
import type { Span } from '../../../syntax/ast';
import type { SourceFile } from '../../../syntax/source-file';
import type { Cut } from '../cut';
import { isWritten } from '../reads';
import { topAddress } from '../root-faults';

/** A place that must change in the old root because `subject` leaves it. */
interface Change {
  subject: GraphNode;
  file: SourceFile;
  span: Span;
}

export function changesOf(cut: Cut): Change[] {
  const { graph, members } = cut;
  const declared = cut.gone.flatMap((subject) =>
    definitionsOf(subject.declaration).map((span) => ({ subject, file: span.file, span })),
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
