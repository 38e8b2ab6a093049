// One request and one reply for each connection, each a line of JSON.
import type { Socket } from 'node:net';
import { z } from 'zod';
import { CairnError } from '../../storage/index.ts';

/** Bundles never update themselves, so the gateway must go on serving every version that was released. */
export const PROTOCOL_VERSION = 1;

export const MESSAGE_LIMIT_BYTES = 8 * 1024 * 1024;

const visitorSchema = z.strictObject({
  /** What the client calls itself. The gateway, not the sender, makes an origin of it. */
  client: z.string(),
  /** The folders that the connection was started with, and what each was when first seen. */
  folders: z.array(z.strictObject({ path: z.string(), identity: z.string().optional() })),
});

const envelope = { protocol: z.literal(PROTOCOL_VERSION), visitor: visitorSchema };

const callSchema = z.strictObject({
  requestId: z.string().min(1).max(64),
  name: z.string(),
  args: z.record(z.string(), z.unknown()),
});

export const requestSchema = z.discriminatedUnion('type', [
  z.strictObject({ ...envelope, type: z.literal('hello') }),
  z.strictObject({ ...envelope, type: z.literal('call'), call: callSchema }),
]);

export const replySchema = z.object({ text: z.string(), isError: z.boolean() });

export type Visitor = z.infer<typeof visitorSchema>;
export type ToolCall = z.infer<typeof callSchema>;
export type GatewayRequest = z.infer<typeof requestSchema>;
export type ToolReply = z.infer<typeof replySchema>;

function tooLarge(): CairnError {
  return new CairnError(
    'invalid',
    `This request is larger than ${MESSAGE_LIMIT_BYTES / 1024 / 1024} MB, so nothing was saved; send less text, or save it as a file in the project and capture that.`,
  );
}

export function encode(message: GatewayRequest | ToolReply): string {
  const line = `${JSON.stringify(message)}\n`;
  if (Buffer.byteLength(line) > MESSAGE_LIMIT_BYTES) throw tooLarge();
  return line;
}

/** Resolves to undefined if the other side goes before it has sent a whole line. */
export function readLine(socket: Socket): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    socket.on('data', function collect(chunk: Buffer): void {
      const end = chunk.indexOf('\n');
      chunks.push(end === -1 ? chunk : chunk.subarray(0, end));
      size += chunk.length;
      if (size > MESSAGE_LIMIT_BYTES) reject(tooLarge());
      else if (end !== -1) resolve(Buffer.concat(chunks).toString());
      else return;
      socket.off('data', collect);
    });
    socket.on('error', () => socket.destroy());
    socket.on('close', () => resolve(undefined));
  });
}
