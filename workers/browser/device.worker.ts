import { expose } from 'comlink';
import { createDeviceService } from '../run/device-service.ts';
import { openBrowserWebGpu } from './webgpu-source.ts';

expose(createDeviceService([openBrowserWebGpu]));
