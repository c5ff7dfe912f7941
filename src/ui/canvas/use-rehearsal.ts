// The first drawing takes several times as long as any other, while its code is compiled.
// So the canvas draws a sample once, unseen, while the page is still empty.
import { useEffect, useState } from 'react';
import { marksOf } from '../../worker/drawing/marks';
import type { Palette } from '../../worker/drawing/palette';
import { worker } from '../client/client';
import { statusOf, useProject } from '../state/project';
import { elementsOf, type Look } from './elements';
import type { Renderer } from './renderer';

let isRehearsed = false;

const isEmpty = (): boolean => statusOf(useProject.getState()) === 'empty';

/** Gives the sample for as long as it is drawn. */
export function useRehearsal(renderer: Renderer | undefined, palette: Palette): Look | undefined {
  const [sample, setSample] = useState<Look>();
  useEffect(() => {
    if (!renderer || isRehearsed || !isEmpty()) return;
    isRehearsed = true;
    worker.samplePicture().then(
      (picture) => {
        if (!picture || !isEmpty()) return;
        const look = { picture, marks: marksOf([]), parts: undefined, selected: undefined, pointed: undefined };
        setSample(look);
        renderer.draw(elementsOf(look, palette), () => {
          setSample(undefined);
          if (!useProject.getState().summary) renderer.draw([], () => {});
        });
      },
      () => {},
    );
  }, [renderer, palette]);
  return sample;
}
