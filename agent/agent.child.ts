/** One run's process. Its argument is the memory limit in bytes. */
import { Worker } from 'node:worker_threads';
import { encodeMessage } from '../engine/agent/protocol.ts';
import { present } from '../engine/expect.ts';
import { OVER_MEMORY, type ChildRequest, type Listing } from './child-protocol.ts';
import { findDevices } from './drivers/find.ts';
import { Executor } from './executor.ts';

const memoryLimit = Number(process.argv[2]);
const executors = new Map<string, Executor>();

/** On a thread of its own, since this one may be deep in a driver when memory runs over or the agent dies. */
const WATCHDOG = `
  const { workerData: { memoryLimit, agent, notice } } = require('node:worker_threads');
  setInterval(() => {
    try {
      process.kill(agent, 0);
      if (process.memoryUsage.rss() <= memoryLimit) return;
      require('node:fs').writeSync(2, notice);
    } catch {}
    process.kill(process.pid, 'SIGKILL');
  }, 200);`;
new Worker(WATCHDOG, { eval: true, workerData: { memoryLimit, agent: process.ppid, notice: OVER_MEMORY } }).unref();

function answer(message: ChildRequest): Listing | Uint8Array {
  if (message.kind === 'list') {
    const { devices, summary } = findDevices(message.backend);
    return { devices: devices.map(({ description }) => description), summary };
  }
  const { backend, ordinal, request } = message;
  const key = `${backend}:${ordinal}`;
  let executor = executors.get(key);
  if (!executor) {
    const found = present(findDevices(backend).devices[ordinal], `the device ${key}`);
    executor = new Executor(found.open(), found.description, memoryLimit);
    executors.set(key, executor);
  }
  const result = executor.execute(request);
  return encodeMessage(result.answer, result.read);
}

process.on('message', (message: ChildRequest) => process.send?.(answer(message)));
