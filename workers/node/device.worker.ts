import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { agentSource } from '../run/agent-source.ts';
import { createDeviceService } from '../run/device-service.ts';
import { openDawn } from './dawn-source.ts';
import { openNodeSocket } from './socket.ts';

expose(createDeviceService([openDawn, agentSource(openNodeSocket)]), workerData as MessagePort);
