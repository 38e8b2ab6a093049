import { expect, test } from 'vitest';
import { UpkeepSchedule } from './upkeep-schedule.ts';

/** Plays an hour, a second at a time, and gives the seconds at which each chore began. */
function play(changesAt, { inUse = false, quietSeconds = 30, each = () => {} } = {}) {
  const schedule = new UpkeepSchedule();
  schedule.setQuietSeconds(quietSeconds);
  const begun = { follow: [], checkpoint: [] };
  for (let second = 0; second < 3600; second++) {
    if (second === 0 || changesAt(second)) schedule.changed(second * 1000);
    const chore = schedule.due(second * 1000, inUse);
    if (chore) {
      schedule.begin(chore);
      begun[chore].push(second);
    }
    each(schedule, second);
  }
  return begun;
}

const at =
  (...seconds) =>
  (second) =>
    seconds.includes(second);

test('one checkpoint follows the start, and one each burst of changes', () => {
  expect(play(at(100, 120))).toEqual({ follow: [], checkpoint: [10, 150] });
  expect(play(at(100, 120), { inUse: true })).toEqual({ follow: [5, 105, 125], checkpoint: [10, 150] });
  expect(play(at(100, 120), { quietSeconds: 900 })).toEqual({ follow: [150], checkpoint: [10, 1020] });
});

test('a folder that is never quiet gets one every ten minutes', () => {
  expect(play(() => true)).toEqual({ follow: [], checkpoint: [600, 1201, 1802, 2403, 3004] });
});

test('turned off, documents are still followed; turned on again, what changed meanwhile is saved', () => {
  const each = (schedule, second) => {
    if (second === 50) schedule.setQuietSeconds(undefined);
    if (second === 500) schedule.setQuietSeconds(30);
  };
  expect(play(at(100), { each })).toEqual({ follow: [130], checkpoint: [10, 501] });
});

test('after a failure the next one waits, and needs a change unless it is to be retried', () => {
  const failing = (retry) => ({
    each: (schedule, second) => second === 10 && schedule.checkpointFailed(10_000, { retry }),
  });
  expect(play(at(), failing(false)).checkpoint).toEqual([10]);
  expect(play(at(100), failing(false)).checkpoint).toEqual([10, 610]);
  expect(play(at(), failing(true)).checkpoint).toEqual([10, 610]);
});
