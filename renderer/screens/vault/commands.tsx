import { FilePlus2, FolderCog, FolderPlus, Map as MapIcon, Sparkles, Trash2 } from 'lucide-react';
import type { Command } from '../../stores/commands.ts';
import { openVaultPage } from '../../stores/navigation.ts';
import { openDialog } from '../../stores/overlay.ts';
import { NewFolderDialog, NewNoteDialog } from './dialogs.tsx';
import { openVaultPlace } from './VaultPlace.tsx';

/** What the palette offers for the vault, on any screen. */
export const VAULT_COMMANDS: Command[] = [
  { label: 'New note', icon: FilePlus2, run: () => openDialog(<NewNoteDialog />) },
  { label: 'New folder in the vault', icon: FolderPlus, run: () => openDialog(<NewFolderDialog />) },
  { label: 'Vault contents', icon: MapIcon, run: () => openVaultPage({ kind: 'contents' }) },
  { label: 'Vault upkeep', icon: Sparkles, run: () => openVaultPage({ kind: 'upkeep' }) },
  { label: 'Vault trash', icon: Trash2, run: () => openVaultPage({ kind: 'trash' }) },
  { label: 'Use an existing vault…', icon: FolderCog, run: openVaultPlace },
];
