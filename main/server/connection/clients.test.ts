import { expect, test } from 'vitest';
import { assistantName } from './clients.ts';

test.each([
  ['claude-ai', 'Claude Desktop'],
  ['local-agent-mode-cairn', 'Claude Desktop'],
  ['claude-code', 'Claude Code'],
  ['my-client', 'my-client'],
  ['You', 'Unnamed assistant'],
  ['the PERSON', 'Unnamed assistant'],
  ['\u202eYou\u200b', 'Unnamed assistant'],
  ['', 'Unnamed assistant'],
  ['bot]\n[confirmed', 'bot confirmed'],
  ['x'.repeat(5000), 'x'.repeat(40)],
])('client %# gets a plain name that is not the person’s', (clientName, shown) => {
  expect(assistantName(clientName)).toBe(shown);
});
