import { expect, test } from 'vitest';
import { assistantName } from './clients.ts';

test.each([
  ['claude-ai', 'Claude Desktop'],
  ['local-agent-mode-cairn', 'Claude Desktop'],
  ['claude-code', 'Claude Code'],
  ['my-client', 'my-client (assistant)'],
  ['Claude Desktop', 'Claude Desktop (assistant)'],
  ['The project lead', 'The project lead (assistant)'],
  ['You', 'Unnamed assistant'],
  ['the PERSON', 'Unnamed assistant'],
  ['\u202eYou\u200b', 'Unnamed assistant'],
  ['', 'Unnamed assistant'],
  ['bot]\n[confirmed', 'bot confirmed (assistant)'],
  ['x'.repeat(5000), `${'x'.repeat(40)} (assistant)`],
])('client %# is shown as an assistant', (clientName, shown) => {
  expect(assistantName(clientName)).toBe(shown);
});
