import { CircleAlert, Info, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { dismissNotice, useNotices } from '../state/notices.ts';
import { IconButton } from '../ui/IconButton.tsx';

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

export function Notices(): ReactNode {
  const notices = useNotices((state) => state.notices);
  return notices.map(({ id, tone, text, action }) => {
    const Icon = ICONS[tone];
    return (
      <div key={id} className={`notice notice-${tone}`} role={tone === 'info' ? 'status' : 'alert'}>
        <Icon size={16} />
        <p>{text}</p>
        {action && (
          <button
            type="button"
            className="link"
            onClick={() => {
              dismissNotice(id);
              action.perform();
            }}
          >
            {action.label}
          </button>
        )}
        <span className="spacer" />
        <IconButton icon={X} label="Dismiss" onClick={() => dismissNotice(id)} />
      </div>
    );
  });
}
