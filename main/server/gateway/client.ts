import net from 'node:net';
import { publishedAddress } from './address.ts';
import { encode, type GatewayRequest, readLine, replySchema, type ToolReply } from './protocol.ts';

/** The app's reply, or undefined when no app is there, or it died or hung before it answered. */
export async function askGateway(
  home: string,
  request: GatewayRequest,
  patienceMs: number,
): Promise<ToolReply | undefined> {
  const message = encode(request);
  const address = publishedAddress(home);
  if (!address) return undefined;

  // As an option, so that an address can never be taken for a port.
  const socket = net.connect({ path: address });
  socket.setTimeout(patienceMs, () => socket.destroy());
  socket.write(message);
  try {
    const line = await readLine(socket);
    return line === undefined ? undefined : replySchema.parse(JSON.parse(line));
  } finally {
    socket.destroy();
  }
}
