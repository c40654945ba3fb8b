import { expose } from 'comlink';
import { agentSource } from '../run/agent-source.ts';
import { createProgramService } from '../run/program-service.ts';

/** Loaded on demand: only a page that is not isolated drives WebGPU from this worker. */
const deviceSources = [
  async () => (await import('./webgpu-source.ts')).openBrowserWebGpu(),
  agentSource((url) => new WebSocket(url)),
];

expose(createProgramService({ post: (notice) => postMessage(notice), deviceSources }));
