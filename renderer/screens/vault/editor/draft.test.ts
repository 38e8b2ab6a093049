import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Draft, isUnsaved } from './draft.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A note whose saves take 100 ms. */
function open(text) {
  const file = {
    note: { text, version: 1, trashed: false },
    writes: [],
    failure: undefined,
    change(changes) {
      file.note = { ...file.note, ...changes, version: file.note.version + 1 };
      return file.note;
    },
    async write(version, written) {
      file.writes.push(written);
      await new Promise((resolve) => setTimeout(resolve, 100));
      if (file.failure) throw new Error(file.failure);
      const saved = version === file.note.version;
      return { saved, note: saved ? file.change({ text: written }) : file.note };
    },
  };
  return { file, draft: new Draft(file, { text, base: file.note }) };
}

test('saves after a pause, one save at a time, and its own echo changes nothing', async () => {
  const { file, draft } = open('');
  draft.type('a');
  draft.type('ab');
  await vi.advanceTimersByTimeAsync(850);
  draft.type('abc');
  void draft.flush();
  draft.receive({ text: 'ab', version: 2, trashed: false });
  expect(file.writes).toEqual(['ab']);
  await vi.runAllTimersAsync();
  expect(file.writes).toEqual(['ab', 'abc']);
  expect(draft.state).toEqual({ text: 'abc', base: file.note });
});

test('typing without a pause is still saved', async () => {
  const { file, draft } = open('');
  for (let count = 1; count < 25; count++) {
    draft.type('a'.repeat(count));
    await vi.advanceTimersByTimeAsync(500);
  }
  expect(file.writes).toHaveLength(1);
});

test('a stale save is merged and sent again', async () => {
  const { file, draft } = open('a\nb');
  draft.type('a!\nb');
  file.change({ text: 'a\nb?' });
  await vi.runAllTimersAsync();
  expect([file.note.text, draft.state.text]).toEqual(['a!\nb?', 'a!\nb?']);
});

test('a clash saves nothing until the person chooses', async () => {
  const { file, draft } = open('a');
  draft.type('mine');
  file.change({ text: 'theirs' });
  await vi.runAllTimersAsync();
  draft.type('mine too');
  await vi.runAllTimersAsync();
  expect([file.note.text, draft.state.text]).toEqual(['theirs', 'mine too']);
  draft.choose('both');
  await vi.runAllTimersAsync();
  expect(file.note.text).toBe('mine too\ntheirs');
});

test('a failed save keeps the text, says why and is tried again', async () => {
  const { file, draft } = open('a');
  file.failure = 'The disk is full.';
  draft.type('ab');
  await vi.advanceTimersByTimeAsync(1000);
  expect(draft.state).toMatchObject({ text: 'ab', failure: 'The disk is full.' });
  file.failure = undefined;
  await vi.runAllTimersAsync();
  expect(draft.state).toEqual({ text: 'ab', base: file.note });
});

test('a save that landed unanswered is not taken for a clash', async () => {
  const { file } = open('a');
  const draft = new Draft(file, { text: 'abc', sent: 'ab', base: file.note });
  file.change({ text: 'ab' });
  void draft.flush();
  await vi.runAllTimersAsync();
  expect(file.note.text).toBe('abc');
});

test('edits to a deleted note wait until it is back', async () => {
  const { file, draft } = open('a');
  draft.type('ab');
  draft.receive(file.change({ trashed: true }));
  await vi.runAllTimersAsync();
  expect([file.writes, isUnsaved(draft.state)]).toEqual([[], true]);
  draft.receive(file.change({ trashed: false }));
  await vi.runAllTimersAsync();
  expect(file.note.text).toBe('ab');
});
