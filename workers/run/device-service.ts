/** What the worker that holds the asynchronous devices does. It serves one run after another. */
import type { DeviceRequest } from '../../engine/process/async/async-devices.ts';
import { DeviceServer } from '../../engine/process/async/device-server.ts';
import {
  listingOf,
  openSources,
  type DeviceListing,
  type DeviceOptions,
  type DeviceSource,
} from '../../engine/process/async/device-source.ts';
import { inviteGarbageCollection } from '../garbage.ts';

export interface DeviceService {
  /** Comes first. */
  open(options: DeviceOptions): Promise<DeviceListing>;
  hasLostDevice(): Promise<boolean>;
  /** Greets the program's worker on this port, and then takes its `DeviceRequest`s. */
  beginRun(programPort: MessagePort): Promise<void>;
  /** See `DeviceServer.endRun`. */
  endRun(): Promise<boolean>;
  close(): Promise<void>;
}

export function createDeviceService(sources: readonly DeviceSource[]): DeviceService {
  let opened = openSources([], {});
  let run: { readonly server: DeviceServer; readonly port: MessagePort } | undefined;
  return {
    open: async (options) => listingOf(await (opened = openSources(sources, options))),
    hasLostDevice: async () => (await opened).devices.some(({ isLost }) => isLost),
    async beginRun(port) {
      const server = new DeviceServer((await opened).devices);
      run = { server, port };
      port.onmessage = ({ data }: MessageEvent<DeviceRequest>) => server.handle(data);
      port.postMessage('ready');
    },
    async endRun() {
      if (!run) return true;
      const { server, port } = run;
      run = undefined;
      port.onmessage = null;
      port.close();
      const heldMemory = server.isInUse;
      const isHealthy = await server.endRun();
      if (heldMemory) inviteGarbageCollection(0);
      return isHealthy;
    },
    close: async () => (await opened).close(),
  };
}
