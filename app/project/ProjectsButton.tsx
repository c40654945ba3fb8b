import { History } from 'lucide-react';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { ToolButton } from '../ui/ToolButton.tsx';

const ProjectsDialog = lazy(() => import('./ProjectsDialog.tsx'));

export function ProjectsButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <ToolButton icon={History} label="My projects" aria-haspopup="dialog" onClick={() => setOpen(true)} />
      <Suspense>{isOpen && <ProjectsDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
