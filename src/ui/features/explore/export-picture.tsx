import { ChevronDown, ImageDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { PictureExport, ViewRequest } from '../../../worker/protocol/view';
import { engine } from '../../engine/client';
import { Button } from '../../kit/button';
import { download } from '../../kit/download';
import { Menu, MenuHeading, MenuItem } from '../../kit/menu';
import { showError } from '../../kit/toast';
import { settledPatterns } from '../../state/carve';
import { downloadName } from '../../state/estate';
import { useViewRequest } from '../../state/view';
import styles from './explore.module.css';
import { pngOf } from './png';

const FORMATS = {
  svg: { label: 'SVG', extension: 'svg', type: 'image/svg+xml' },
  png: { label: 'PNG', extension: 'png', type: 'image/svg+xml' },
  dot: { label: 'Graphviz DOT', extension: 'dot', type: 'text/vnd.graphviz' },
  mermaid: { label: 'Mermaid', extension: 'mmd', type: 'text/plain' },
};
const EXTENTS = { view: 'This view', root: 'The whole root' };

type Format = keyof typeof FORMATS;
type Extent = PictureExport['extent'];

async function save(request: ViewRequest, format: Format, extent: Extent): Promise<void> {
  const { extension, type } = FORMATS[format];
  const options = { format: format === 'png' ? 'svg' : format, extent, carve: await settledPatterns() } as const;
  const file = new Blob([await engine.call('exportPicture', request, options)], { type });
  download(downloadName(extension), format === 'png' ? await pngOf(file) : file);
}

export function ExportPicture(): ReactNode {
  const request = useViewRequest();
  const [running, setRunning] = useState(0);
  const run = (format: Format, extent: Extent): void => {
    setRunning((count) => count + 1);
    save(request, format, extent)
      .catch(showError)
      .finally(() => setRunning((count) => count - 1));
  };
  return (
    <div className={styles.split}>
      <Button icon={ImageDown} busy={running > 0} onClick={() => run('svg', 'view')}>
        Export SVG
      </Button>
      <Menu align="end" trigger={<Button icon={ChevronDown} aria-label="More picture formats" />}>
        {(Object.keys(EXTENTS) as Extent[]).map((extent) => (
          <fieldset key={extent} aria-label={EXTENTS[extent]}>
            <MenuHeading>{EXTENTS[extent]}</MenuHeading>
            {(Object.keys(FORMATS) as Format[]).map((format) => (
              <MenuItem key={format} onSelect={() => run(format, extent)}>
                {FORMATS[format].label}
              </MenuItem>
            ))}
          </fieldset>
        ))}
      </Menu>
    </div>
  );
}
