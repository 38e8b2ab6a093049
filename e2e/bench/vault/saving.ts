import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Assistant } from '../../support/assistant.ts';
import { cairn } from '../../support/cli.ts';
import type { Sandbox } from '../../support/sandbox.ts';
import { atMost, type Figure, median, percentile, times } from '../support/figures.ts';
import { npmPeer } from '../support/peers.ts';
import { makeNotes, type Note, writeNotes } from './notes.ts';

const SAVES = 200;
const PEER_SAVES = 30;
const TARGET_MS = 25;

type Save = (note: Note) => Promise<unknown>;

/** Through the packed bundle with no app, on a project whose own vault already holds these notes. */
async function startCairn(sandbox: Sandbox, notes: Note[]): Promise<Save> {
  const folder = sandbox.folder(`Project of ${notes.length}`);
  const projects = join(sandbox.env.CAIRN_HOME, 'projects');
  const { project } = JSON.parse(cairn(sandbox, ['capture', '.', '--project', folder, '--json']).stdout);
  writeNotes(join(projects, project.id, 'vault'), notes);
  cairn(sandbox, ['search', 'note', '--project', folder]);
  const assistant = await Assistant.connect(sandbox, [folder]);
  assert.match(
    await assistant.call('memory_list', { view: 'stats' }),
    new RegExp(`vault note: ${notes.length}\\b`),
  );
  return ({ title, body }) => assistant.call('note_save', { title, content: body, tags: ['new'] });
}

async function startServerMemory(sandbox: Sandbox, notes: Note[]): Promise<Save> {
  const entityOf = ({ title, body }: Note) => ({ name: title, entityType: 'note', observations: [body] });
  const file = join(sandbox.root, 'memory.jsonl');
  writeFileSync(file, notes.map((note) => JSON.stringify({ type: 'entity', ...entityOf(note) })).join('\n'));
  const program = npmPeer('@modelcontextprotocol/server-memory', '2026.8.31', 'mcp-server-memory');
  const peer = await Assistant.start(sandbox, {
    command: process.execPath,
    args: [program],
    env: { ...sandbox.env, MEMORY_FILE_PATH: file },
  });
  return (note) => peer.call('create_entities', { entities: [entityOf(note)] });
}

export async function savingNotes(sandbox: Sandbox): Promise<Figure[]> {
  const notes = makeNotes(10_000 + SAVES);
  const existing = notes.slice(0, 10_000);
  const sides = [await startCairn(sandbox, notes.slice(0, 1000)), await startCairn(sandbox, existing)].map(
    (save) => ({ save, samples: [] }),
  );
  const peer = { save: await startServerMemory(sandbox, existing), samples: [] };
  const measure = async ({ save, samples }, note: Note) => {
    const startedAt = performance.now();
    await save(note);
    samples.push(performance.now() - startedAt);
  };
  for (const note of notes.slice(10_000)) for (const side of sides) await measure(side, note);
  for (const note of notes.slice(10_000, 10_000 + PEER_SAVES)) await measure(peer, note);

  const shown = (value: number): string => `${value.toFixed(1)} ms`;
  const [small, large] = sides.map(({ samples }) => percentile(samples, 0.95));
  const [ours, theirs] = [sides[1], peer].map(({ samples }) => median(samples));
  return [
    {
      name: 'note_save at 10,000 notes, p95',
      values: { Cairn: shown(large) },
      target: { text: `at most ${TARGET_MS} ms`, met: large <= TARGET_MS },
    },
    {
      name: 'The same at 1,000, and the growth',
      values: { Cairn: shown(small), Ratio: times(large / small) },
      target: atMost(large / small, 2),
    },
    {
      name: 'Median at 10,000',
      values: { Cairn: shown(ours), 'server-memory': shown(theirs), Ratio: times(ours / theirs) },
    },
  ];
}
