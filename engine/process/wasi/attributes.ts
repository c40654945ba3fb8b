/** A file's `filestat`, which calls reach by descriptor and by path. */
import { wasi } from '@bjorn3/browser_wasi_shim';
import type { GuestMemory } from './guest-memory.ts';
import type { FileNode } from './nodes.ts';
import { SystemError } from './system-error.ts';
import { realTime } from './time-calls.ts';

const Filestat = {
  serial: 8,
  type: 16,
  links: 24,
  size: 32,
  accessed: 40,
  modified: 48,
  changed: 56,
  bytes: 64,
} as const;

/** A standard stream has no node, and all zeros. */
export function writeAttributes(memory: GuestMemory, address: number, node: FileNode | undefined): void {
  memory.bytes(address, Filestat.bytes).fill(0);
  if (!node) return;
  const record = memory.record(address, Filestat.bytes);
  record.setBigUint64(Filestat.serial, node.serial, true);
  record.setUint8(Filestat.type, node.type);
  record.setBigUint64(Filestat.links, BigInt(node.links), true);
  record.setBigUint64(Filestat.size, BigInt(node.size), true);
  record.setBigUint64(Filestat.accessed, node.accessed, true);
  record.setBigUint64(Filestat.modified, node.modified, true);
  record.setBigUint64(Filestat.changed, node.modified, true);
}

export function setTimes(node: FileNode, accessed: bigint, modified: bigint, flags: number): void {
  const choose = (given: bigint, givenFlag: number, nowFlag: number): bigint | undefined => {
    if (flags & givenFlag && flags & nowFlag) throw new SystemError(wasi.ERRNO_INVAL);
    return flags & givenFlag ? given : flags & nowFlag ? realTime() : undefined;
  };
  [node.accessed, node.modified] = [
    choose(accessed, wasi.FSTFLAGS_ATIM, wasi.FSTFLAGS_ATIM_NOW) ?? node.accessed,
    choose(modified, wasi.FSTFLAGS_MTIM, wasi.FSTFLAGS_MTIM_NOW) ?? node.modified,
  ];
}
