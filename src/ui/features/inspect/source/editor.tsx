import { EditorState } from '@codemirror/state';
import { EditorView, lineNumbers } from '@codemirror/view';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Place } from '../../../../worker/protocol/diagnostic';
import type { SourceText } from '../../../../worker/protocol/inspect';
import { colours } from './colours';
import { referenceLinks } from './links';
import { hiddenText, markedPlace, markPlace } from './marks';
import styles from './source.module.css';
import { valueTooltips } from './value-tooltip';

const stateOf = (source: SourceText): EditorState =>
  EditorState.create({
    doc: source.text,
    extensions: [
      // Carriage returns stay in the text, so that offsets are those of the file.
      EditorState.lineSeparator.of('\n'),
      EditorState.readOnly.of(true),
      EditorState.tabSize.of(2),
      EditorView.editable.of(false),
      EditorView.contentAttributes.of({ tabindex: '0', 'aria-label': source.file }),
      EditorView.lineWrapping,
      lineNumbers(),
      colours(source.file),
      hiddenText(source),
      markedPlace,
      referenceLinks(source),
      valueTooltips(source),
    ],
  });

/** A read-only file, scrolled to `place`. */
export function Editor({ source, place }: { source: SourceText; place: Place }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);

  useEffect(() => {
    const created = new EditorView({ parent: host.current ?? undefined });
    view.current = created;
    return () => created.destroy();
  }, []);

  useEffect(() => view.current?.setState(stateOf(source)), [source]);

  useEffect(() => {
    if (view.current && place.file === source.file) markPlace(view.current, place);
  }, [source, place]);

  useEffect(() => view.current?.contentDOM.focus({ preventScroll: true }), []);

  return <div ref={host} className={styles.editor} />;
}
