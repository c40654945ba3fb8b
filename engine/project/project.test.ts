import { expect, test } from 'vitest';
import { createProject, sameProject } from './project.ts';

const FILE = { name: 'a.cpp', text: '' };
const withBytes = (...bytes) => ({ dataFiles: [{ name: 'data', bytes: Uint8Array.from(bytes) }] });
const project = (parts) => createProject({ files: [FILE], command: 'icpx a.cpp', ...withBytes(1, 2), ...parts });

test.each([
  [{}, true],
  [{ timeLimitSeconds: undefined }, true],
  [{ timeLimitSeconds: 1 }, false],
  [{ files: [FILE, { ...FILE, name: 'b.cpp' }] }, false],
  [withBytes(1, 3), false],
  [withBytes(1), false],
])('a project with %j is the same: %s', (change, isSame) => {
  expect([sameProject(project({}), project(change)), sameProject(project(change), project({}))]).toEqual([
    isSame,
    isSame,
  ]);
});
