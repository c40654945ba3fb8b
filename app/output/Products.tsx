import { lazy, type ReactNode } from 'react';
import { useRun } from '../state/run.ts';
import { Deferred } from '../ui/Deferred.tsx';
import { ExerciseVerdict } from './ExerciseVerdict.tsx';
import './products.css';

const WrittenFiles = lazy(() => import('./WrittenFiles.tsx'));

/** What a finished run leaves beside its text: the verdict on an exercise, and files. */
export function Products(): ReactNode {
  const progress = useRun((run) => run.progress);
  if (progress.phase !== 'ended') return null;
  const { judgement, result } = progress;
  if (!judgement && result.writtenFiles.size === 0) return null;
  return (
    <div className="products" role="group" aria-label="Results of the run" tabIndex={0}>
      {judgement && <ExerciseVerdict judgement={judgement} />}
      {result.writtenFiles.size > 0 && (
        <Deferred>
          <WrittenFiles files={result.writtenFiles} />
        </Deferred>
      )}
    </div>
  );
}
