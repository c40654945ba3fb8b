import { FolderInput } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { takeFiles } from './actions.ts';

/** Takes files that are dropped anywhere on the page, before the editor or the browser can. */
export function DropZone(): ReactNode {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    // Entering a child comes before leaving its parent.
    let depth = 0;
    const listen = (
      type: 'dragenter' | 'dragleave' | 'dragover' | 'drop',
      handle: (transfer: DataTransfer) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        event.stopPropagation();
        handle(event.dataTransfer);
        setOver(depth > 0);
      };
      window.addEventListener(type, listener, { capture: true, signal: listening.signal });
    };
    listen('dragenter', () => depth++);
    listen('dragleave', () => (depth = Math.max(depth - 1, 0)));
    listen('dragover', (transfer) => (transfer.dropEffect = 'copy'));
    listen('drop', ({ items }) => {
      depth = 0;
      const picked = Array.from(items).flatMap((item) => {
        const entry = item.webkitGetAsEntry();
        return entry?.isDirectory ? entry : (item.getAsFile() ?? []);
      });
      void takeFiles(picked, 'drop');
    });
    return () => listening.abort();
  }, []);

  return (
    isOver && (
      <div className="drop-zone">
        <div className="empty">
          <FolderInput size={28} />
          <h2>Drop files, a folder or a zip</h2>
          <p>
            A program opens as a new project, and your own stays in My projects. Headers and data join this project.
            Objects and executables are inspected.
          </p>
        </div>
      </div>
    )
  );
}
