import { expose } from 'comlink';
import { createProgramService } from '../run/program-service.ts';

/** Loaded on demand: only a page that is not isolated drives WebGPU from this worker. */
const deviceSources = [async () => (await import('./webgpu-source.ts')).openBrowserWebGpu()];

expose(createProgramService({ post: (notice) => postMessage(notice), deviceSources }));
