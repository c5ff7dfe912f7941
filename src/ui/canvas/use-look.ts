// Asks the worker for the picture, and then for what is laid over it.

import { useEffect, useLayoutEffect, useMemo, useState } from 'react';
import { marksOf } from '../../worker/drawing/marks';
import { useHasMap } from '../state/map';
import { fail, useProject } from '../state/project';
import { useEarlyQuery, useQuery } from '../state/query';
import { useWork } from '../state/store';
import { useView, useViewRequest } from '../state/view';
import { addTools } from '../state/workspace';
import { idOf } from './actions';
import type { Look } from './elements';
import { useMarks } from './use-marks';

const MOST_HELD_MS = 100;

/** Marks follow a click within a frame or two. Drawing the selection alone first would only delay them. */
function useHeldWhileMarking(latest: Look | undefined, isMarking: boolean): Look | undefined {
  const [held, setHeld] = useState(latest);
  const [isLate, setLate] = useState(false);
  useEffect(() => {
    if (!isMarking) return;
    const timer = setTimeout(() => setLate(true), MOST_HELD_MS);
    return () => {
      clearTimeout(timer);
      setLate(false);
    };
  }, [isMarking]);
  const look = isMarking && !isLate && held?.picture === latest?.picture ? held : latest;
  if (look !== held) setHeld(look);
  return look;
}

/** `isSettled` once the picture and its marks answer the latest request. */
export function useLook(pointed: string | undefined): {
  look: Look | undefined;
  isDrawing: boolean;
  /** `look` is an earlier one, until the marks of the next are there. */
  isHeld: boolean;
  isSettled: boolean;
} {
  const request = useViewRequest();
  const isMeasured = useView(({ stage }) => stage !== undefined);
  useEarlyQuery('drawView', isMeasured ? [request] : null);
  const { data: answer, isPending } = useQuery('drawView', isMeasured ? [request] : null);
  useLayoutEffect(() => {
    const isNew = answer !== useView.getState().drawn?.picture;
    if (answer && isNew && !isPending) useView.setState({ drawn: { request, picture: answer } });
  });
  useEffect(() => {
    // In a task of its own, which comes after the request has left.
    const timer = isPending ? setTimeout(addTools) : undefined;
    return () => clearTimeout(timer);
  }, [isPending]);
  const isRead = useProject(({ summary }) => summary !== undefined);
  const hasFailed = isRead && isMeasured && !answer && !isPending;
  useEffect(() => {
    if (hasFailed && !useProject.getState().isDrawn) fail('Kerf could not draw this root', 'The layout failed.');
  }, [hasFailed]);

  const drawn = useView((state) => state.drawn);
  const { parts, isMarking } = useMarks(drawn, pointed);
  const { data: instances } = useQuery('markInstances', drawn ? [drawn.request] : null);
  const { data: readers } = useQuery('markReaders', useHasMap() && drawn ? [drawn.request] : null);
  const selected = useWork(({ selection }) => idOf(selection));
  const picture = drawn?.picture;
  const marks = useMemo(() => {
    // The legend has room for the marks of parts or of changes, or for the others.
    const isCrowded = [parts, ...(picture?.layers ?? [])].some((layer) => (layer?.legend.length ?? 0) > 1);
    const facts = [instances, readers].map((layer) => (layer && isCrowded ? { ...layer, legend: [] } : layer));
    // The panel names the parts of a split, and here they would take rows from the picture.
    const unnamed = parts?.legend.filter(({ badge }) => !badge?.hue?.startsWith('part-'));
    return picture && marksOf([...facts, ...picture.layers, parts && { ...parts, legend: unnamed ?? [] }]);
  }, [picture, instances, readers, parts]);
  const latest = useMemo(
    () => picture && marks && { picture, marks, parts, selected, pointed },
    [picture, marks, parts, selected, pointed],
  );
  const look = useHeldWhileMarking(latest, isMarking);
  const isDrawing = isPending || (answer !== undefined && answer !== picture);
  return { look, isDrawing, isHeld: look !== latest, isSettled: !isDrawing && !isMarking };
}
