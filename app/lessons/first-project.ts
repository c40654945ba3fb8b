import { createProject } from '../../engine/project/project.ts';
import text from './content/first-kernel.cpp?raw';

export const PLAIN_COMMAND = 'icpx -fsycl main.cpp';

/** What a newcomer sees. It is apart from the lessons, which load only when asked for. */
export const FIRST_PROJECT = createProject({ files: [{ name: 'main.cpp', text }], command: PLAIN_COMMAND });
