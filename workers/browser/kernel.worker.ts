import { expose } from 'comlink';
import { kernelService } from '../run/kernel-service.ts';

expose(kernelService);
