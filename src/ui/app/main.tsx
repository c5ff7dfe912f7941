import '../kit/theme.css';
import { createRoot } from 'react-dom/client';
import { worker } from '../client/client';
import { followLauncher, launcherToken } from '../features/intake/sources/launcher';
import { App } from './app';
import { keepOffline } from './updates';

worker.warmUp();
if (launcherToken) followLauncher(launcherToken);
else if (import.meta.env.PROD) keepOffline();

const container = document.getElementById('app');
if (container) createRoot(container).render(<App />);
