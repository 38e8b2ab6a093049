import fs from 'node:fs';
import { expect, test } from 'vitest';
import { checkpointProject, onRead, pathsOf, reasonsOf, settle } from '../testing/checkpoints.ts';
import { flipBit, noise, systemError } from '../testing/disk.ts';

const FILES = { 'plan.md': 'The plan', 'notes/call.md': 'The call' };
const EDITS = { 'plan.md': 'Edited', 'notes/call.md': 'Edited too', 'new.md': 'New' };

test.each([
  ['a running', false],
  ['a newly started', true],
])(
  'a flipped bit at any place in a pack is found by %s server, by restore and by check',
  async (_name, restarts) => {
    const project = checkpointProject(FILES);
    const { id: checkpointId, pack } = await project.checkpointWithPack();
    const sound = fs.readFileSync(pack);
    project.write(EDITS);
    const before = project.disk();
    for (let position = 0; position < sound.length; position += restarts ? 11 : 3) {
      const { planId } = await project.plan({ checkpointId });
      flipBit(pack, position);
      if (restarts) await project.restart();
      // Whichever comes first leaves a mark, so they take turns.
      if (position % 2 === 0)
        await expect(project.run({ checkpointId }, planId), `byte ${position}`).rejects.toThrow('damaged');
      expect((await project.check()).problems, `byte ${position}`).toEqual([
        expect.stringContaining(`${checkpointId} is damaged`),
      ]);
      // As a backup would mend it.
      flipBit(pack, position);
      await project.expectSound();
    }
    expect(project.disk()).toEqual(before);
  },
);

test('a damaged copy is named before any write, and the rest can then be restored', async () => {
  const project = checkpointProject({ 'deck.pptx': noise(2_500_000), 'plan.md': 'The plan' });
  const { id: checkpointId, pack } = await project.checkpointWithPack();
  project.write({ 'deck.pptx': 'Edited', 'plan.md': 'Edited', 'new.md': 'New' });
  const before = project.disk();
  flipBit(pack, 1_500_000);

  await expect(project.restore({ checkpointId })).rejects.toThrow(
    "Nothing was changed, because the checkpoint's copy of deck.pptx is damaged",
  );
  expect(project.disk()).toEqual(before);
  await project.restart();
  expect((await project.check()).problems).toEqual([
    `Checkpoint ${checkpointId} is damaged: it has lost deck.pptx.`,
  ]);
  const { plan } = await project.restore({ checkpointId });
  expect([pathsOf(plan.overwrite), reasonsOf(plan.unprotected)]).toEqual([
    ['plan.md'],
    { 'deck.pptx': 'damaged' },
  ]);
  expect([project.read('deck.pptx'), project.read('plan.md')]).toEqual(['Edited', 'The plan']);
});

test.each([0.02, 0.35, 0.7, 0.999])(
  'the next checkpoint heals damage at %f of a pack from the files',
  async (share) => {
    const project = checkpointProject(FILES);
    await settle();
    const [files, { id: checkpointId, pack }] = [project.holdings(), await project.checkpointWithPack()];
    flipBit(pack, Math.floor(fs.statSync(pack).size * share));
    expect((await project.check()).ok).toBe(false);
    await project.restart();
    await project.server().checkpointIfChanged();
    await project.expectSound();

    await project.person('checkpoints_delete', { ids: (await project.ids()).slice(1) });
    expect(fs.readdirSync(project.packFolder).filter((name) => !name.endsWith('.pack'))).toEqual([]);
    project.write(EDITS);
    await project.restore({ checkpointId });
    expect(project.holdings()).toEqual(files);
  },
);

test.each([0.02, 0.35, 0.7, 0.999])(
  "today's files are saved afresh when their old copy has decayed unseen at %f",
  async (share) => {
    const project = checkpointProject(FILES);
    const checkpointId = await project.checkpoint();
    project.write(EDITS);
    fs.mkdirSync(project.at('empty'));
    await settle();
    const [files, { pack }] = [project.holdings(), await project.checkpointWithPack()];
    flipBit(pack, Math.floor(fs.statSync(pack).size * share));

    const { id } = await project.restore({ checkpointId });
    await project.restart();
    await project.restore({ undo: id });
    expect(project.holdings()).toEqual(files);
  },
);

test('a pack that the disk cannot read stops no other checkpoint, and is not thrown away', async () => {
  const project = checkpointProject({ 'old.md': 'Old' });
  const { id: old, pack } = await project.checkpointWithPack();
  project.remove('old.md');
  project.write(FILES);
  const badSector = onRead(pack, () => {
    throw systemError('EIO');
  });
  await project.restart();
  const { problem } = await project.person('checkpoints_delete', { ids: [await project.checkpoint()] });
  expect(problem).toContain('damaged checkpoint might need it');

  badSector.mockRestore();
  await project.expectSound();
  await project.restore({ checkpointId: old });
  expect(project.read('old.md')).toBe('Old');
});

test.each([0, 1])(
  'of two copies left by a crash, clean-up keeps the sound one (copy %i decayed)',
  async (decayed) => {
    const project = checkpointProject({ 'deck.pptx': noise(300_000) });
    const { pack } = await project.checkpointWithPack();
    fs.copyFileSync(pack, pack.replace(/\.pack$/, '0.pack'));
    flipBit(project.packs()[decayed], 1000);
    await project.restart();
    await project.person('checkpoints_delete', { ids: [await project.checkpoint()] });
    await project.expectSound();
    expect(project.packBytes()).toBeLessThan(310_000);
  },
);
