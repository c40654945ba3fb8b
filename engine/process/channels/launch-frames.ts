/** A run may have millions of launches, and few kinds of them. So each kind is sent once, and then goes by a number. */
import { present } from '../../expect.ts';
import type { LaunchReport } from '../../runtime/events.ts';
import { decodeJson, encodeFrame, encodeJsonFrame, FRAME_HEADER_BYTES, type Frame } from './frames.ts';

export const LAUNCH_KIND_TAG = 4;
export const LAUNCH_TAG = 5;

const Payload = { kind: 0, ms: 4, size: 12 } as const;

export class LaunchEncoder {
  /** By kernel. */
  private readonly kinds = new Map<string, { readonly number: number; readonly example: LaunchReport }[]>();
  private count = 0;
  private readonly frame = encodeFrame(LAUNCH_TAG, new Uint8Array(Payload.size));
  private readonly payload = new DataView(this.frame.buffer, FRAME_HEADER_BYTES);

  constructor(private readonly write: (frame: Uint8Array) => void) {}

  encode(launch: LaunchReport): void {
    const known = this.kinds.get(launch.kernel)?.find(({ example }) => isSameKind(example, launch));
    this.payload.setUint32(Payload.kind, known?.number ?? this.introduce(launch));
    this.payload.setFloat64(Payload.ms, launch.ms);
    this.write(this.frame);
  }

  private introduce(example: LaunchReport): number {
    this.kinds.set(example.kernel, [...(this.kinds.get(example.kernel) ?? []), { number: this.count, example }]);
    this.write(encodeJsonFrame(example, LAUNCH_KIND_TAG));
    return this.count++;
  }
}

function isSameKind(first: LaunchReport, second: LaunchReport): boolean {
  return (
    first.device === second.device &&
    first.backend === second.backend &&
    first.simulated === second.simulated &&
    first.image === second.image
  );
}

export class LaunchDecoder {
  private readonly kinds: LaunchReport[] = [];

  addKind(frame: Frame): void {
    this.kinds.push(decodeJson(frame) as LaunchReport);
  }

  decode({ payload }: Frame): LaunchReport {
    const fields = new DataView(payload.buffer, payload.byteOffset);
    return { ...present(this.kinds[fields.getUint32(Payload.kind)]), ms: fields.getFloat64(Payload.ms) };
  }
}
