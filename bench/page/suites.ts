export { again, edit, sources } from './builds.ts';
export { download, memory } from './footprint.ts';
