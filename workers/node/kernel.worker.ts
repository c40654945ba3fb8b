import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { kernelService } from '../run/kernel-service.ts';

expose(kernelService, workerData as MessagePort);
