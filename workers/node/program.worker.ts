import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { createProgramService } from '../run/program-service.ts';
import { realFolder } from './real-folder.ts';

const port = workerData as MessagePort;

expose(
  createProgramService({ post: (notice) => port.postMessage(notice), deviceSources: [], openFolder: realFolder }),
  port,
);
