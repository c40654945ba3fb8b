/**
 * WebGPU in Node, from the optional `webgpu` package. Dawn lives in a child process: it prints warnings that nothing
 * else can silence, a driver may crash, and a kernel that never ends can be stopped in no other way.
 */
import { existsSync, realpathSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { messageOf } from '../../engine/expect.ts';
import type { OpenedDevices } from '../../engine/process/async/device-source.ts';
import { ChildService } from './child-service.ts';
import { installedChromiums } from './chromium.ts';
import { DawnDevice } from './dawn-device.ts';
import type { DawnGreeting, DawnRequest } from './dawn-protocol.ts';

const SWIFTSHADER_MANIFEST = 'vk_swiftshader_icd.json';

export async function openDawn(): Promise<OpenedDevices> {
  const first = await attempt(process.env);
  if ('devices' in first) return first;
  const mayChooseDriver = first.lacks === 'adapter' && !process.env.VK_ICD_FILENAMES && !process.env.VK_DRIVER_FILES;
  const swiftShader = mayChooseDriver ? findSwiftShader() : undefined;
  const second = swiftShader ? await attempt(withSwiftShader(process.env, swiftShader)) : first;
  if ('devices' in second) {
    return { ...second, notices: ["No GPU driver was found, so WebGPU runs in software, on Chromium's SwiftShader."] };
  }
  return { devices: [], notices: [first.unavailable] };
}

type Refusal = Extract<DawnGreeting, { unavailable: string }>;

async function attempt(environment: NodeJS.ProcessEnv): Promise<OpenedDevices | Refusal> {
  const child = new ChildService<DawnRequest>('dawn.child', "the WebGPU driver's process", environment);
  const greeting = (await child.nextMessage().catch((error: unknown): Refusal => ({
    unavailable: `WebGPU is not available: ${messageOf(error)}`,
    lacks: 'adapter',
  }))) as DawnGreeting;
  if ('description' in greeting) {
    return { devices: [new DawnDevice(greeting.description, child)], notices: [], close: () => child.kill() };
  }
  await child.kill();
  return greeting;
}

/** The folder also holds a Vulkan loader, which a machine with no GPU driver seldom has. */
export function withSwiftShader(environment: NodeJS.ProcessEnv, manifest: string): NodeJS.ProcessEnv {
  const libraries = [environment.LD_LIBRARY_PATH, dirname(manifest)].filter(Boolean).join(delimiter);
  return { ...environment, VK_ICD_FILENAMES: manifest, LD_LIBRARY_PATH: libraries };
}

/** Chromium ships a software Vulkan driver. The command on the path is a link into its folder, or a script. */
export function findSwiftShader(): string | undefined {
  return installedChromiums()
    .flatMap((command) => {
      const [home, name] = [dirname(realpathSync(command)), basename(command)];
      return [home, join(home, '..', 'lib', name), join(home, '..', 'lib64', name)];
    })
    .map((folder) => join(folder, SWIFTSHADER_MANIFEST))
    .find((path) => existsSync(path));
}
