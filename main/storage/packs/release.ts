/** Smaller buffers may be slices of Node's shared pool. */
const SMALLEST_RELEASED = 128 * 1024;

/**
 * Frees a buffer's memory now, and empties every view of it. Left to the garbage collector, the pieces
 * of a large file pile up by the hundred megabytes.
 */
export function release({ buffer, byteLength }: Uint8Array): void {
  if (byteLength >= SMALLEST_RELEASED) (buffer as ArrayBuffer).transfer(0);
}
