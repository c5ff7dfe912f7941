import fs from 'node:fs';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { contentSecurityPolicy } from './build/content-security-policy.ts';
import { notices } from './build/notices.ts';
import { offline } from './build/offline.ts';

const licences = notices();

/** What a first picture needs, and all the rest in one file, so that no later feature depends on the server. */
const WORKER_CHUNKS = [
  { name: 'engine', tags: ['$initial' as const], test: (id: string) => !id.endsWith('.worker.ts'), priority: 1 },
  { name: 'engine-rest', test: (id: string) => !id.endsWith('.worker.ts') },
];

export default defineConfig({
  // Relative, so that dist/ works under any sub-path.
  base: './',
  cacheDir: '.cache/vite',
  plugins: [react(), contentSecurityPolicy(), licences.collect(), licences.write, offline()],
  worker: {
    format: 'es',
    rolldownOptions: { output: { codeSplitting: { groups: WORKER_CHUNKS } } },
    plugins: () => [licences.collect()],
  },
  build: { target: 'es2023', chunkSizeWarningLimit: 1000, reportCompressedSize: false },
  // Found late, a worker's dependency would make the dev server reload the page and lose the opened folder.
  optimizeDeps: { entries: ['index.html', 'src/worker/*.worker.ts'] },
  server: { fs: { allow: ['.', fs.realpathSync('node_modules')] } },
});
