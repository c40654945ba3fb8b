import { Inspector } from '../../workers/browser/inspector.ts';
import { TOOLCHAIN_URL } from '../state/compiler.ts';

export const inspector = new Inspector(TOOLCHAIN_URL);
