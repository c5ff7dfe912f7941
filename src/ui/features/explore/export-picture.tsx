import { ChevronDown, ImageDown } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { PictureExport, Theme, ViewRequest } from '../../../worker/protocol/view';
import { Button } from '../../kit/button';
import { download } from '../../kit/download';
import { Menu, MenuHeading, MenuItem } from '../../kit/menu';
import { useTheme } from '../../kit/theme';
import { showToast } from '../../kit/toast';
import { useAction } from '../../kit/use-action';
import { settledSplit } from '../../state/carve';
import { useIsMapShown } from '../../state/map';
import { shownForm } from '../../state/page/model';
import { askRoot, downloadName } from '../../state/project';
import { splitOf } from '../../state/split';
import { useWork, workNow } from '../../state/store';
import { useViewRequest } from '../../state/view';
import styles from './explore.module.css';
import { pngOf } from './png';

const FORMATS = {
  svg: { label: 'SVG', extension: 'svg', type: 'image/svg+xml' },
  png: { label: 'PNG', extension: 'png', type: 'image/svg+xml' },
  dot: { label: 'Graphviz DOT', extension: 'dot', type: 'text/vnd.graphviz' },
  mermaid: { label: 'Mermaid', extension: 'mmd', type: 'text/plain' },
};

type Format = keyof typeof FORMATS;
type Extent = PictureExport['extent'];

const THEMES: [Theme | undefined, string][] = [
  [undefined, 'Like the page'],
  ['light', 'Light'],
  ['dark', 'Dark'],
];

const isImage = (format: Format): boolean => format === 'svg' || format === 'png';

async function save(request: ViewRequest, theme: Theme, format: Format, extent: Extent): Promise<void> {
  const { extension, type } = FORMATS[format];
  await settledSplit();
  const work = workNow();
  // What a click previews is a passing look, and no part of a picture of the whole root.
  const { parts } = splitOf(extent === 'root' && work.selection ? { ...work, preview: undefined } : work);
  const form = isImage(format) ? shownForm(work) : 'graph';
  const options = { format: format === 'png' ? 'svg' : format, extent, parts, theme, form } as const;
  const { text, caveat } = await askRoot('exportPicture', request, options);
  const file = new Blob([text], { type });
  const name = downloadName(form === 'matrix' ? `matrix.${extension}` : extension);
  download(name, format === 'png' ? await pngOf(file) : file);
  if (caveat) showToast({ tone: 'warning', text: caveat });
}

export function ExportPicture(): ReactNode {
  const request = useViewRequest();
  const noun = useIsMapShown() ? 'map' : 'root';
  const extents = { view: 'This view', root: `The whole ${noun}` };
  const choice = useRef<[Format, Extent]>(['svg', 'view']);
  const [chosenTheme, setTheme] = useState<Theme>();
  const pageTheme = useTheme();
  const isMatrix = useWork(shownForm) === 'matrix';
  const action = useAction(() => save(request, chosenTheme ?? pageTheme, ...choice.current));
  const run = (format: Format, extent: Extent): void => {
    choice.current = [format, extent];
    action.run();
  };
  return (
    <div className={styles.split}>
      <Button variant="quiet" icon={ImageDown} busy={action.busy} onClick={() => run('svg', 'view')}>
        Export SVG
      </Button>
      <Menu align="end" trigger={<Button variant="quiet" icon={ChevronDown} aria-label="More picture formats" />}>
        {(Object.keys(extents) as Extent[]).map((extent) => (
          <fieldset key={extent} aria-label={extents[extent]}>
            <MenuHeading>{extents[extent]}</MenuHeading>
            {(Object.keys(FORMATS) as Format[]).map((format) => (
              <MenuItem key={format} onSelect={() => run(format, extent)}>
                {isMatrix && isImage(format) ? `Matrix as ${FORMATS[format].label}` : FORMATS[format].label}
              </MenuItem>
            ))}
          </fieldset>
        ))}
        <fieldset aria-label="Colours">
          <MenuHeading>Colours</MenuHeading>
          {THEMES.map(([theme, label]) => (
            <MenuItem key={label} checked={theme === chosenTheme} staysOpen onSelect={() => setTheme(theme)}>
              {label}
            </MenuItem>
          ))}
        </fieldset>
        <p className={styles.aside}>Mermaid fits both themes. In a large {noun}, only DOT opens every group.</p>
      </Menu>
    </div>
  );
}
