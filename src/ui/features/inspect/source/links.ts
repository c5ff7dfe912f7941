// References as links: a click follows one, and the arrow keys step from one to the next.
import { type Extension, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, keymap } from '@codemirror/view';
import type { SourceLink, SourceText } from '../../../../worker/protocol/inspect';
import { hideSource, selectNode } from '../../../state/selection';
import { showSourceOf } from './navigation';
import styles from './source.module.css';

const CURRENT = Decoration.mark({ class: styles.currentLink });

const setCurrent = StateEffect.define<SourceLink>();

/** The link that the keyboard is on, until the view moves elsewhere or loses the focus. */
export const currentLink = StateField.define<SourceLink | undefined>({
  create: () => undefined,
  update: (link, { effects, selection }) =>
    effects.find((effect) => effect.is(setCurrent))?.value ?? (selection ? undefined : link),
  provide: (field) =>
    EditorView.decorations.from(field, (link) => Decoration.set(link ? CURRENT.range(link.start, link.end) : [])),
});

function follow(address: string | undefined): boolean {
  if (address === undefined) return false;
  selectNode(address);
  showSourceOf(address);
  return true;
}

function moveTo(view: EditorView, link: SourceLink | undefined): boolean {
  if (!link) return true;
  view.dispatch({
    selection: { anchor: link.start },
    effects: [
      setCurrent.of(link),
      EditorView.scrollIntoView(link.start, { yMargin: 40 }),
      EditorView.announce.of(link.address),
    ],
  });
  return true;
}

export function referenceLinks({ links }: SourceText): Extension {
  const marks = links.map(({ start, end, address }) =>
    Decoration.mark({ class: styles.link, attributes: { role: 'link', 'data-address': address } }).range(start, end),
  );
  const next = (view: EditorView): boolean => {
    const from = view.state.field(currentLink)?.end ?? view.state.selection.main.head;
    return moveTo(
      view,
      links.find(({ start }) => start >= from),
    );
  };
  const previous = (view: EditorView): boolean => {
    const from = view.state.field(currentLink)?.start ?? view.state.selection.main.head;
    return moveTo(
      view,
      links.findLast(({ start }) => start < from),
    );
  };
  const close = (): boolean => {
    hideSource();
    return true;
  };
  return [
    currentLink,
    // Outer, so that a link stays one element however it is coloured.
    EditorView.outerDecorations.of(Decoration.set(marks)),
    EditorView.domEventHandlers({
      click: ({ target }) =>
        target instanceof Element &&
        // The end of a drag that selects text is no click on a link.
        getSelection()?.isCollapsed !== false &&
        follow(target.closest<HTMLElement>('[data-address]')?.dataset.address),
      blur: (_, view) => view.state.field(currentLink) && view.dispatch({ selection: view.state.selection }),
    }),
    keymap.of([
      { key: 'ArrowRight', run: next },
      { key: 'ArrowLeft', run: previous },
      { key: 'Enter', run: ({ state }) => follow(state.field(currentLink)?.address) },
      { key: 'Escape', run: close },
    ]),
  ];
}
