import type { ReactNode } from 'react';
import { Blockers } from '../features/carve/blockers';
import { ExportJson, MapDrops } from '../features/carve/export-json';
import { BaselineButton } from '../features/compare/baseline-button';
import { ExportPicture } from '../features/explore/export-picture';
import { DownloadCarve } from '../features/handover/download-carve';
import { EnvironmentMenu, ExportMap } from '../features/map/map-tools';
import { Search } from '../features/navigate/search';
import { PlanButton } from '../features/plan/plan-button';
import { ValuesButton } from '../features/values/values-button';
import { useIsMapShown } from '../state/map';
import styles from './app.module.css';

/** The top bar's controls for an open root, or the map. */
export function Tools(): ReactNode {
  const search = (
    <div className={styles.search}>
      <Search />
    </div>
  );
  if (useIsMapShown()) {
    return (
      <>
        {search}
        <EnvironmentMenu />
        <BaselineButton />
        <span className={styles.divider} />
        <MapDrops />
        <ExportMap />
        <ExportPicture />
      </>
    );
  }
  return (
    <>
      {search}
      <ValuesButton />
      <PlanButton />
      <BaselineButton />
      <span className={styles.divider} />
      <ExportJson />
      <ExportPicture />
      <span className={styles.divider} />
      <DownloadCarve blockers={<Blockers />} />
    </>
  );
}
