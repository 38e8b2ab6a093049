import fs from 'node:fs';
import path from 'node:path';
import { CairnError, isInside } from '../../storage/index.ts';
import { type Ledger, newId } from '../ledger/index.ts';
import type { ProjectFolder } from '../privacy/index.ts';

export const OWN_VAULT = 'own';

interface PlacePayload {
  /** Names the vault's notes in the ledger, wherever its folder is. */
  key: string;
  /** Relative to the project when it is inside it. Absent for Cairn's own. */
  folder?: string;
}

export interface VaultPlace {
  key: string;
  root: string;
  isOwn: boolean;
}

export interface Surroundings {
  project: ProjectFolder;
  storeFolder: string;
}

function located({ key, folder }: PlacePayload, { project, storeFolder }: Surroundings): VaultPlace {
  const root = folder === undefined ? path.join(storeFolder, 'vault') : path.resolve(project.root, folder);
  return { key, root, isOwn: folder === undefined };
}

export function vaultPlace(ledger: Ledger, surroundings: Surroundings): VaultPlace {
  return located(
    ledger.newestOfKind<PlacePayload>('vault_place')[0]?.payload ?? { key: OWN_VAULT },
    surroundings,
  );
}

/**
 * Points the project at a folder, or back at its own vault. A folder chosen before gets its history back,
 * and `sameAs` says that this folder is that vault, moved.
 */
export function chooseVault(
  ledger: Ledger,
  surroundings: Surroundings,
  chosen: string | undefined,
  sameAs?: string,
): void {
  let payload: PlacePayload = { key: OWN_VAULT };
  if (chosen !== undefined) {
    if (!fs.statSync(chosen, { throwIfNoEntry: false })?.isDirectory()) {
      throw new CairnError('not_found', 'That folder cannot be found; choose another.');
    }
    const root = fs.realpathSync.native(chosen);
    const home = path.dirname(path.dirname(surroundings.storeFolder));
    if (isInside(home, root) || isInside(root, home)) {
      throw new CairnError(
        'invalid',
        "A vault cannot be in Cairn's own store or hold it; choose the folder that holds just the notes.",
      );
    }
    const folder = surroundings.project.relative(root) ?? root;
    // Each vault is where it was last said to be, so the old folder of one that has moved is a new vault.
    const places = new Map(
      ledger.ofKinds<PlacePayload>(['vault_place']).map((entry) => [entry.payload.key, entry.payload]),
    );
    const earlier = [...places.values()].findLast((each) => each.folder === folder);
    payload = { key: sameAs ?? earlier?.key ?? newId(), folder };
  }
  ledger.append({ kind: 'vault_place', origin: { type: 'person' }, payload });
}
