import fs from 'node:fs';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { contentSecurityPolicy } from './build/content-security-policy.ts';
import { notices } from './build/notices.ts';
import { offline } from './build/offline.ts';

const licences = notices();

export default defineConfig({
  // Relative, so that dist/ works under any sub-path.
  base: './',
  cacheDir: '.cache/vite',
  plugins: [react(), contentSecurityPolicy(), licences.collect(), licences.write, offline()],
  // One file: under load, Firefox can hang a worker in a dynamic import. Lazy parts still run only on first use.
  worker: { format: 'es', rolldownOptions: { output: { codeSplitting: false } }, plugins: () => [licences.collect()] },
  build: { target: 'es2023', chunkSizeWarningLimit: 1000, reportCompressedSize: false },
  // Found late, a worker's dependency would make the dev server reload the page and lose the opened folder.
  optimizeDeps: { entries: ['index.html', 'src/worker/*.worker.ts'] },
  server: { fs: { allow: ['.', fs.realpathSync('node_modules')] } },
});
