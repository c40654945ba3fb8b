import { createProject, type Project } from '../../engine/project/project.ts';
import devices from './devices.cpp?raw';
import firstKernel from './first-kernel.cpp?raw';
import mandelbrot from './mandelbrot.cpp?raw';
import reduction from './reduction.cpp?raw';
import workGroups from './work-groups.cpp?raw';

export interface Example {
  readonly title: string;
  readonly summary: string;
  readonly project: Project;
}

function oneFile(text: string, programArguments = ''): Project {
  return createProject({ files: [{ name: 'main.cpp', text }], command: 'icpx -fsycl main.cpp', programArguments });
}

export const FIRST_PROJECT = oneFile(firstKernel);

export const EXAMPLES: readonly Example[] = [
  { title: 'A first kernel', summary: 'A queue, shared memory and parallel_for', project: FIRST_PROJECT },
  { title: 'The Mandelbrot set', summary: 'Buffers and accessors in two dimensions', project: oneFile(mandelbrot) },
  { title: 'Work-groups', summary: 'A tree sum with local memory and barriers', project: oneFile(workGroups) },
  { title: 'A reduction', summary: 'Pi from many thin strips', project: oneFile(reduction, '10000') },
  { title: 'Devices', summary: 'List them all, and use each', project: oneFile(devices) },
];
