export const CLAUDE_DESKTOP = 'Claude Desktop';

const KNOWN_CLIENTS: [RegExp, string][] = [
  [/^(claude-ai|local-agent-mode-.*)$/, CLAUDE_DESKTOP],
  [/^claude-code$/, 'Claude Code'],
  [/^codex-mcp-client$/, 'Codex'],
  [/^gemini-cli-mcp-client$/, 'Gemini CLI'],
  [/^cursor-vscode$/, 'Cursor'],
  [/^Visual Studio Code\b/, 'VS Code'],
  [/^opencode$/, 'opencode'],
];

const NOT_AN_ASSISTANT = /\b(you|me|person|human|user|owner)\b/i;
const NAME_LIMIT = 40;

/** The name shown, after the word "assistant", beside what a client writes. */
export function assistantName(clientName: string): string {
  const known = KNOWN_CLIENTS.find(([pattern]) => pattern.test(clientName));
  if (known) return known[1];
  const plain = clientName
    .replace(/[^\w.-]+/g, ' ')
    .slice(0, NAME_LIMIT)
    .trim();
  return plain === '' || NOT_AN_ASSISTANT.test(plain) ? 'Unnamed assistant' : plain;
}
