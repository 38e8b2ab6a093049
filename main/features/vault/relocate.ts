import { makePrivateFolder, type Pacer } from '../../storage/index.ts';
import { editNotes } from './editor.ts';
import type { Vault } from './vault.ts';
import { headOf, newestBytes } from './versions.ts';

const NOTES_PER_STEP = 25;

/**
 * Writes these notes' files in the vault from their newest versions, and overwrites nothing. It rebuilds a
 * lost vault, or brings notes along from the one before. Gives how many were written.
 */
export async function writeFromVersions(vault: Vault, ids: readonly string[], pacer: Pacer): Promise<number> {
  makePrivateFolder(vault.place.root);
  vault.parts.survey.isHollow = false;
  let written = 0;
  for (let start = 0; start < ids.length; start += NOTES_PER_STEP) {
    editNotes(vault, { type: 'person' }, (editor) => {
      for (const head of ids
        .slice(start, start + NOTES_PER_STEP)
        .flatMap((id) => headOf(vault.ledger, id) ?? [])) {
        const { path, vault: home } = head.payload;
        const isRebuilt = home === vault.place.key;
        if (!newestBytes(vault, head) || (isRebuilt && vault.folder.stats(path))) continue;
        editor.bringBack(head, isRebuilt ? path : editor.freePath(path));
        written++;
      }
    });
    await pacer.pause();
  }
  return written;
}
