import { useEffect, useEffectEvent, useState } from 'react';
import type { Box, Picture } from '../../worker/protocol/picture';
import { showError } from '../kit/toast';
import { workOf } from '../state/page/model';
import { askRoot } from '../state/project';
import { onAction, workNow } from '../state/store';
import { type Drawn, reveal, showEverything, useView } from '../state/view';
import { idOf } from './actions';

/** Brings what is selected into view: it opens groups, leaves a lens that does not hold it, and then calls `show`. */
export function useReveal(isDrawing: boolean, show: (box: Box, picture: Picture) => void): void {
  const drawn = useView((state) => state.drawn);
  const onFound = useEffectEvent(show);
  // Another root or the map may lead here with a node selected.
  const [wanted, setWanted] = useState<{ id: string; hasAsked?: Drawn } | undefined>(() => {
    const { selection } = workNow();
    if (selection?.kind !== 'node') return undefined;
    // Between the graph and the matrix, a group that was closed over the selection stays closed.
    const isClosedAway = drawn && !drawn.picture.boxes.some(({ id }) => id === selection.address);
    return isClosedAway ? undefined : { id: selection.address };
  });
  useEffect(
    () =>
      onAction((state, before) => {
        const { selection } = workOf(state);
        const id = selection?.kind === 'edge' ? undefined : idOf(selection);
        if (selection !== workOf(before).selection) setWanted(id === undefined ? undefined : { id });
      }),
    [],
  );
  useEffect(() => {
    if (!wanted || !drawn || isDrawing) return;
    const box = drawn.picture.boxes.find(({ id }) => id === wanted.id);
    if (box || wanted.hasAsked) {
      if (box) onFound(box, drawn.picture);
      if (box || wanted.hasAsked !== drawn) setWanted(undefined);
      return;
    }
    let isCurrent = true;
    askRoot('locateInView', drawn.request, wanted.id).then((location) => {
      if (!isCurrent) return;
      if (location) {
        reveal(location);
        setWanted({ id: location.id, hasAsked: drawn });
      } else if (drawn.request.lens.kind === 'all') setWanted(undefined);
      else showEverything();
    }, showError);
    return () => {
      isCurrent = false;
    };
  }, [wanted, drawn, isDrawing]);
}
