import { defineConfig } from 'vite';
import { notices } from '../build/notices.ts';

const licences = notices();

// One file with its libraries inside, so that the package has no dependencies.
export default defineConfig({
  publicDir: false,
  plugins: [licences.collect(), licences.write],
  ssr: { noExternal: true },
  build: { ssr: 'launcher/kerf.ts', ssrEmitAssets: true, outDir: 'bin', target: 'node20' },
});
