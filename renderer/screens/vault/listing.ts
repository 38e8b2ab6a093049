import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { NoteSummary, VaultListing } from '../../../main/features/vault/index.ts';
import { call } from '../../data/operations.ts';
import { currentProjectId } from '../../stores/project.ts';
import { byName } from './groups.ts';

/** What was last read, with its parts by their marks. */
let held: { parts: Map<string, unknown>; listing?: VaultListing } = { parts: new Map() };

/** Only the parts that changed cross over. An unchanged vault gives the very same object, so nothing is redrawn. */
async function readListing(projectId: string): Promise<VaultListing> {
  const before = held;
  const answer = await call('vault_list_parts', { known: [...before.parts.keys()] }, projectId);
  if (before.listing && answer.length === before.parts.size && answer.every(({ json }) => !json))
    return before.listing;

  const parts = new Map(
    answer.map(({ mark, json }) => [mark, json ? JSON.parse(json) : before.parts.get(mark)]),
  );
  const [state, ...batches] = [...parts.values()];
  const current = new Set<NoteSummary>(batches.flat());
  // Those that stay are in order already, which leaves the sort little to do.
  const staying = before.listing?.notes.filter((note) => current.delete(note)) ?? [];
  const notes = [...staying, ...current].sort((a, b) => byName(a.title, b.title) || byName(a.path, b.path));
  const listing: VaultListing = { ...state, notes };
  held = { parts, listing };
  return listing;
}

/** The vault as it is now, with its notes in order of title. */
export function useListing(enabled = true): UseQueryResult<VaultListing> {
  const projectId = currentProjectId();
  return useQuery({
    queryKey: [projectId, 'vault listing'],
    queryFn: () => readListing(projectId),
    structuralSharing: false,
    enabled,
  });
}
