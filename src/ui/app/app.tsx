import { type ReactNode, useEffect, useState } from 'react';
import { DropTarget } from '../features/intake/drop-target';
import { Failure } from '../features/intake/failure';
import { Opening } from '../features/intake/opening';
import { Welcome } from '../features/intake/welcome';
import { ShortcutsOn } from '../kit/shortcuts';
import { Toasts } from '../kit/toasts';
import { TooltipProvider } from '../kit/tooltip';
import { fail, statusOf, useProject } from '../state/project';
import { useHasTools, useHasWorkspace } from '../state/workspace';
import styles from './app.module.css';
import { ErrorBoundary } from './error-boundary';
import { TopBar } from './top-bar';

type Workspace = typeof import('./workspace');

const loading = import('./workspace');

/** The empty page does not wait for it. React.lazy would hold the first picture back by its 300 ms of suspense. */
function useWorkspace(): Workspace | undefined {
  const [workspace, setWorkspace] = useState<Workspace>();
  useEffect(() => {
    loading.then(setWorkspace, (error: unknown) => fail('Kerf did not load completely. Reload the page.', error));
  }, []);
  return workspace;
}

export function App(): ReactNode {
  const workspace = useWorkspace();
  const hasWorkspace = useHasWorkspace();
  const status = useProject(statusOf);
  const { failure, summary, isDrawn, opening } = useProject();
  const hasTools = useHasTools();
  return (
    <TooltipProvider>
      <div className={styles.app}>
        <TopBar>
          {workspace && <workspace.RootPicker />}
          {workspace && summary && hasTools && <workspace.Tools key={opening} />}
        </TopBar>
        <main className={styles.main} data-status={status}>
          {status === 'empty' && <Welcome />}
          {status === 'failed' && failure && <Failure failure={failure} />}
          {workspace && hasWorkspace && (
            <div className={styles.workspace} data-waiting={!summary}>
              <ShortcutsOn value={summary !== undefined}>
                <ErrorBoundary>
                  <workspace.Panels />
                </ErrorBoundary>
              </ShortcutsOn>
            </div>
          )}
          {status === 'busy' && !(summary && isDrawn) && <Opening />}
        </main>
      </div>
      <DropTarget />
      <Toasts />
    </TooltipProvider>
  );
}
