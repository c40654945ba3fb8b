import { BookOpen } from 'lucide-react';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { ToolButton } from '../ui/ToolButton.tsx';

const Gallery = lazy(() => import('./Gallery.tsx'));

export function LessonsButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <ToolButton
        icon={BookOpen}
        label="Lessons"
        iconOnly="phone"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      />
      <Suspense>{isOpen && <Gallery onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
