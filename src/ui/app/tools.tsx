import type { ReactNode } from 'react';
import { ExportJson } from '../features/carve/export-json';
import { BaselineButton } from '../features/compare/baseline-button';
import { ExportPicture } from '../features/explore/export-picture';
import { DownloadCarve } from '../features/handover/download-carve';
import { Search } from '../features/navigate/search';
import { ValuesButton } from '../features/values/values-button';
import styles from './app.module.css';

/** The top bar's controls for an open root. */
export function Tools(): ReactNode {
  return (
    <>
      <div className={styles.search}>
        <Search />
      </div>
      <ValuesButton />
      <BaselineButton />
      <span className={styles.divider} />
      <ExportJson />
      <ExportPicture />
      <span className={styles.divider} />
      <DownloadCarve />
    </>
  );
}
