import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { dismissToast, type Toast, useToasts } from '../stores/toasts.ts';
import { Button, IconButton } from './Button.tsx';
import { Text } from './Text.tsx';

const SHOWN_MS = 7000;

function ToastCard({ toast }: { toast: Toast }): ReactNode {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held) return;
    const timer = setTimeout(() => dismissToast(toast.id), toast.failed ? 3 * SHOWN_MS : SHOWN_MS);
    return () => clearTimeout(timer);
  }, [toast, held]);
  return (
    <div className="toast" onPointerEnter={() => setHeld(true)} onPointerLeave={() => setHeld(false)}>
      {toast.failed ? <CircleAlert data-tone="bad" /> : <CircleCheck data-tone="good" />}
      <span className={toast.failed ? 'grow' : 'grow truncate'}>
        <Text>{toast.message}</Text>
      </span>
      {toast.undo && (
        <Button keys="mod+z" onClick={toast.undo}>
          Undo
        </Button>
      )}
      <IconButton label="Dismiss" icon={X} onClick={() => dismissToast(toast.id)} />
    </div>
  );
}

export function Toasts(): ReactNode {
  const { notice, failure } = useToasts();
  return (
    <section className="toasts" aria-label="Notifications">
      <div aria-live="assertive">{failure && <ToastCard toast={failure} />}</div>
      <div aria-live="polite">{notice && <ToastCard toast={notice} />}</div>
    </section>
  );
}
