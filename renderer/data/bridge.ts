import type { CairnBridge, Result } from '../../main/desktop/bridge.ts';

export const bridge = (window as unknown as { cairn: CairnBridge }).cairn;

export async function unwrap<Value>(answer: Promise<Result<Value>>): Promise<Value> {
  const result = await answer;
  if (!result.ok) throw new Error(result.error.message, { cause: result.error.code });
  return result.value;
}
