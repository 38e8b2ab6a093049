import type { ReactNode } from 'react';
import { create } from 'zustand';

/** The one open dialog. It lives above the screens, so a live update beneath cannot close it. */
export const useOverlay = create<{ dialog?: ReactNode }>(() => ({}));

export function openDialog(dialog: ReactNode): void {
  if (!useOverlay.getState().dialog) useOverlay.setState({ dialog });
}

export function closeDialog(): void {
  useOverlay.setState({ dialog: undefined });
}

/** For a dialog that leads on to another. */
export function replaceDialog(dialog: ReactNode): void {
  useOverlay.setState({ dialog });
}
