import type { OpenSocket } from '../../engine/agent/connection.ts';
import type { DeviceSource } from '../../engine/process/async/device-source.ts';

/** Loaded on demand: few runs have an agent, and it brings a back end with it. */
export function agentSource(openSocket: OpenSocket): DeviceSource {
  return async ({ agentUrl }) =>
    agentUrl === undefined
      ? { devices: [], notices: [] }
      : (await import('../../engine/agent/devices.ts')).openAgentDevices(agentUrl, openSocket);
}
