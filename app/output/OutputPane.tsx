import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { Remedies } from '../selection/Remedies.tsx';
import { useRun } from '../state/run.ts';
import { RUN_SHORTCUT } from '../shell/shortcut.ts';
import { CheckVerdict } from './CheckVerdict.tsx';
import { CompilerText } from './CompilerText.tsx';
import { Launches } from './Launches.tsx';
import { Outcome } from './Outcome.tsx';
import { Products } from './Products.tsx';
import './output.css';

export function OutputPane({ launches = <Launches /> }: { launches?: ReactNode }): ReactNode {
  const isIdle = useRun(({ progress }) => progress.phase === 'idle');
  return (
    <div className="output-pane">
      <Log />
      <Products />
      {isIdle ? (
        <div className="empty output-welcome">
          <h2>Press Run to compile and run this program</h2>
          <p>clang and your kernels run here, in this tab. Your code is not sent anywhere.</p>
          <kbd>{RUN_SHORTCUT}</kbd>
        </div>
      ) : (
        <footer className="run-summary">
          <Outcome />
          <CheckVerdict />
          <Remedies />
          {launches}
        </footer>
      )}
    </div>
  );
}

function Log(): ReactNode {
  const { passages, isCut } = useRun((run) => run.transcript);
  const element = useRef<HTMLDivElement>(null);
  const followsEnd = useRef(true);
  // The first error matters most, so a failed build is read from the top.
  const startsAtTop = useRun(({ progress }) => progress.phase === 'build-failed');

  useLayoutEffect(() => {
    const log = element.current;
    if (!log) return undefined;
    if (passages.length === 0) followsEnd.current = true;
    const follow = (): void => {
      if (followsEnd.current && !startsAtTop) log.scrollTop = log.scrollHeight;
    };
    follow();
    const observer = new ResizeObserver(follow);
    observer.observe(log);
    return () => observer.disconnect();
  }, [passages, startsAtTop]);

  return (
    <div
      ref={element}
      className="log"
      role="log"
      aria-label="Output"
      tabIndex={0}
      onScroll={({ currentTarget: log }) => {
        followsEnd.current = log.scrollHeight - log.scrollTop - log.clientHeight < 24;
      }}
    >
      {isCut && <span className="voice-syclpad">{'Earlier output is not shown.\n'}</span>}
      {passages.map(({ voice, text }, index) => (
        <span key={index} className={`voice-${voice}`}>
          {voice === 'compiler' || voice === 'syclpad' ? <CompilerText text={text} /> : text}
        </span>
      ))}
    </div>
  );
}
