import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { compression } from './scripts/compression-plugin.ts';
import { delivery } from './scripts/delivery-plugin.ts';
import { leanMonaco } from './scripts/lean-monaco-plugin.ts';
import { notices } from './scripts/notices-plugin.ts';
import { ISOLATION_HEADERS } from './workers/site/headers.ts';

const licences = notices();

export default defineConfig({
  base: './',
  // A missing toolchain file must be a 404, not the page.
  appType: 'mpa',
  plugins: [react(), leanMonaco(), licences.emitter, delivery(), compression()],
  worker: {
    format: 'es',
    plugins: () => [licences.collector],
    // Each run has a new program worker, which starts ahead of it. This has V8 compile its functions while it waits.
    rolldownOptions: {
      output: { postBanner: ({ name }) => (name === 'program.worker' ? '//# allFunctionsCalledOnLoad' : '') },
    },
  },
  // Found late, the workers' packages would make the dev server reload the page.
  optimizeDeps: { entries: ['*.html', 'workers/browser/*.worker.ts'] },
  server: { headers: ISOLATION_HEADERS },
  // The limit allows for Monaco, which loads after the page is up.
  build: {
    outDir: 'dist/site',
    reportCompressedSize: false,
    chunkSizeWarningLimit: 4000,
    rolldownOptions: { input: ['index.html', 'embed.html'] },
  },
});
