import type { ReactNode } from 'react';
import { UpkeepPane } from './upkeep/UpkeepPane.tsx';

export function VaultScreen(): ReactNode {
  return <UpkeepPane />;
}
