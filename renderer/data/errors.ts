export function describeError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function wasCancelled(error: unknown): boolean {
  return error instanceof Error && error.cause === 'cancelled';
}
