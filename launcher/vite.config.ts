import { defaultServerConditions, defineConfig } from 'vite';
import { notices } from '../build/notices.ts';

const licences = notices();

// The libraries are inside, so that the package has no dependencies.
export default defineConfig({
  publicDir: false,
  plugins: [licences.collect(), licences.write],
  ssr: { noExternal: true, resolve: { conditions: ['packaged', ...defaultServerConditions] } },
  build: {
    ssr: 'launcher/kerf.ts',
    ssrEmitAssets: true,
    outDir: 'bin',
    target: 'node20',
    // Compiling its own code is a tenth of a short command's time.
    minify: true,
    reportCompressedSize: false,
    // All in one folder, so that `../dist` leads to the page from each.
    rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js' } },
  },
});
