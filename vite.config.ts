import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { notices } from './scripts/notices-plugin.ts';

/** These give the page shared memory, and so threads. It also runs without them. */
const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

const licences = notices();

export default defineConfig({
  base: './',
  // A missing toolchain file must be a 404, not the page.
  appType: 'mpa',
  plugins: [react(), licences.emitter],
  worker: { format: 'es', plugins: () => [licences.collector] },
  server: { headers },
  preview: { headers },
  // The limit allows for Monaco, which loads after the page is up.
  build: { outDir: 'dist/site', reportCompressedSize: false, chunkSizeWarningLimit: 4000 },
});
