import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { HEADERS } from './cli/site-server.ts';
import { notices } from './scripts/notices-plugin.ts';

const licences = notices();

export default defineConfig({
  base: './',
  // A missing toolchain file must be a 404, not the page.
  appType: 'mpa',
  plugins: [react(), licences.emitter],
  worker: { format: 'es', plugins: () => [licences.collector] },
  // Found late, the workers' packages would make the dev server reload the page.
  optimizeDeps: { entries: ['index.html', 'workers/browser/*.worker.ts'] },
  server: { headers: HEADERS },
  preview: { headers: HEADERS },
  // The limit allows for Monaco, which loads after the page is up.
  build: { outDir: 'dist/site', reportCompressedSize: false, chunkSizeWarningLimit: 4000 },
});
