import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { createDeviceService } from '../run/device-service.ts';
import { openDawn } from './dawn-source.ts';

expose(createDeviceService([openDawn]), workerData as MessagePort);
