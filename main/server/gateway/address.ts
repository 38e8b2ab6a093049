import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { writeFileAtomically } from '../../storage/index.ts';

/** macOS allows 104 bytes, and a longer path is cut short without an error. */
const SOCKET_PATH_LIMIT = 100;

// The address is published in the owner-only home, since a client's environment may differ from the app's.
const addressFile = (home: string): string => path.join(home, 'gateway-address');

export interface Address {
  path: string;
  publish(): void;
  release(): void;
}

/** For the one app that holds this home's single-instance lock: whatever is already there is stale. */
export function claimAddress(home: string): Address {
  const inHome = path.join(home, 'gateway.sock');
  let socket = inHome;
  let leftover = inHome;
  if (process.platform === 'win32') {
    // Other users cannot write to a pipe, and a random name stops them from making it first.
    socket = `\\\\.\\pipe\\cairn-${randomBytes(16).toString('hex')}`;
  } else if (Buffer.byteLength(inHome) > SOCKET_PATH_LIMIT) {
    leftover = fs.mkdtempSync(path.join(os.tmpdir(), 'cairn-'));
    socket = path.join(leftover, 'gateway.sock');
  }
  fs.rmSync(inHome, { force: true });
  return {
    path: socket,
    publish(): void {
      if (process.platform !== 'win32') fs.chmodSync(socket, 0o600);
      writeFileAtomically(addressFile(home), socket);
    },
    release(): void {
      fs.rmSync(addressFile(home), { force: true });
      fs.rmSync(leftover, { force: true, recursive: true });
    },
  };
}

/** Where this user's app last listened, if anywhere. */
export function publishedAddress(home: string): string | undefined {
  try {
    const address = fs.readFileSync(addressFile(home), 'utf8');
    // After a crash, another user could put a socket at a path in the shared temporary folder.
    const isOurs = process.platform === 'win32' || fs.lstatSync(address).uid === process.getuid?.();
    return isOurs ? address : undefined;
  } catch {
    return undefined;
  }
}
