/** From the runtime's operations to the agent's, in requests that keep within its limits. */
import { textOf } from '../codegen/listing.ts';
import { hasFlatGroups, nativeLocalBytes } from '../codegen/native/abi.ts';
import { generateOpenClC } from '../codegen/opencl/index.ts';
import { errorAt } from '../diagnostic.ts';
import { encodeText } from '../formats/bytes.ts';
import type { DeviceImage } from '../formats/image.ts';
import { volume } from '../ir/kernel.ts';
import { parseModule } from '../ir/parse.ts';
import type { DeviceOperation, KernelLaunch, Span } from '../runtime/device.ts';
import { bytesRead, bytesSent, Limits, type AgentDevice, type Operation } from './protocol.ts';

const PIECE_BYTES = 16 << 20;
/** The device starts on a short request while the next, twice as long, is on its way. */
const FIRST_REQUEST_STEPS = 16;

export interface Step {
  readonly operation: Operation;
  /** What it sends, or where a read goes. A span is looked at late, since memory may grow meanwhile. */
  readonly data?: Span | Uint8Array;
}

export function stepsOf(operation: DeviceOperation, device: AgentDevice): Step[] {
  switch (operation.kind) {
    case 'load': {
      const { format, code } = codeOf(operation.image, device);
      return [{ operation: { kind: 'load', image: operation.index, format, length: code.length }, data: code }];
    }
    case 'reserve':
      return [{ operation: { kind: 'reserve', ...spanOf(operation.span) } }];
    case 'write':
    case 'read':
      return piecesOf(operation.host).map(({ data, offset, size }) => {
        const address = operation.address + offset;
        return {
          data,
          operation:
            operation.kind === 'write' ? { kind: 'write', address, length: size } : { kind: 'read', address, size },
        };
      });
    case 'copy':
      return [
        { operation: { kind: 'copy', from: operation.from.address, address: operation.to, size: operation.from.size } },
      ];
    case 'fill':
      return [
        {
          operation: { kind: 'fill', ...spanOf(operation.span), length: operation.pattern.length },
          data: operation.pattern,
        },
      ];
    case 'launch':
      return [{ operation: launchOf(operation.launch), data: operation.launch.arguments }];
  }
}

export function intoRequests(steps: readonly Step[]): Step[][] {
  const requests: Step[][] = [];
  let bytes = 0;
  let isReading = false;
  for (const step of steps) {
    const size = bytesSent(step.operation) + bytesRead(step.operation);
    const last = requests.at(-1);
    const mostSteps = Math.min(FIRST_REQUEST_STEPS * 2 ** (requests.length - 1), Limits.operations);
    const hasRoom = last !== undefined && last.length < mostSteps && bytes + size <= Limits.payloadBytes;
    // A write may send on what an earlier read brings back.
    const fits: boolean = hasRoom && !(isReading && step.operation.kind === 'write');
    if (fits) last?.push(step);
    else requests.push([step]);
    bytes = fits ? bytes + size : size;
    isReading = (fits && isReading) || step.operation.kind === 'read';
  }
  return requests;
}

function codeOf(
  { format, code, kernelIr, kernels, target }: DeviceImage,
  device: AgentDevice,
): { format: AgentDevice['format']; code: Uint8Array } {
  const lacksSubGroups =
    format === 'spirv' &&
    kernels.some(
      ({ usesSubGroups, subGroupSize }) => usesSubGroups && !device.spirvSubGroupSizes.includes(subGroupSize),
    );
  if (format === device.format && !lacksSubGroups) return { format, code };
  if (device.backend !== 'opencl' || kernelIr === undefined)
    throw errorAt('agent', `the ${target} image holds no code that ${device.name} can load; build the program again`);
  const source = generateOpenClC(parseModule(kernelIr), kernels, { softenDoubles: device.emulatesDouble });
  return { format: 'opencl-c', code: encodeText(textOf(source)) };
}

function launchOf({
  image,
  kernel,
  globalSize,
  localSize,
  localAccessorBytes,
  constants,
  messages,
  arguments: block,
}: KernelLaunch): Operation {
  const localBytes = localSize ? nativeLocalBytes(kernel, volume(localSize), localAccessorBytes) : 0;
  return {
    kind: 'launch',
    image,
    symbol: kernel.symbol,
    globalSize,
    localSize,
    flatGroups: hasFlatGroups(kernel),
    localBytes,
    isWatched: kernel.mayDiverge,
    constants,
    messages,
    length: block.length,
  };
}

/** The protocol refuses fields that it does not know. */
function spanOf({ address, size }: Span): Span {
  return { address, size };
}

function piecesOf(host: Span | Uint8Array): { data: Span | Uint8Array; offset: number; size: number }[] {
  const total = host instanceof Uint8Array ? host.length : host.size;
  return Array.from({ length: Math.ceil(total / PIECE_BYTES) }, (_, index) => {
    const offset = index * PIECE_BYTES;
    const size = Math.min(PIECE_BYTES, total - offset);
    return {
      offset,
      size,
      data:
        host instanceof Uint8Array ? host.subarray(offset, offset + size) : { address: host.address + offset, size },
    };
  });
}
