/** The page's one compiler, and how far it has loaded. */
import { create } from 'zustand';
import { Compiler, type CompilerStatus } from '../../workers/browser/compiler.ts';
import { FIRST_PROJECT } from '../lessons/first-project.ts';
import { dismissNotice, showNotice } from './notices.ts';

export const TOOLCHAIN_URL = new URL('toolchain/', document.baseURI).href;

export const useCompiler = create<{ readonly status: CompilerStatus }>(() => ({
  status: { kind: 'loading', loaded: 0, total: 0 },
}));

export const compiler: Compiler = new Compiler({
  toolchainUrl: TOOLCHAIN_URL,
  warmUp: FIRST_PROJECT,
  onStatus(status) {
    useCompiler.setState({ status });
    if (status.kind === 'failed') {
      const action = { label: 'Try again', perform: () => compiler.start() };
      showNotice({ id: 'compiler', tone: 'error', text: `The compiler could not be loaded: ${status.reason}`, action });
    } else {
      dismissNotice('compiler');
    }
  },
});
