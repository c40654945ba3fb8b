import { expose } from 'comlink';
import { agentSource } from '../run/agent-source.ts';
import { createDeviceService } from '../run/device-service.ts';
import { openBrowserWebGpu } from './webgpu-source.ts';

expose(createDeviceService([openBrowserWebGpu, agentSource((url) => new WebSocket(url))]));
