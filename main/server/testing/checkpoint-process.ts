// Another process on a project, for tests: node checkpoint-process.ts SCENARIO HOME FOLDER [ARGUMENTS]
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Registry } from '../../features/projects/index.ts';
import { nodeDriver } from '../../storage/index.ts';
import { ProjectServer } from '../project-server.ts';
import { holdings, noise, readDisk } from './disk.ts';

const [scenario, home, folder, ...rest] = process.argv.slice(2);
fs.mkdirSync(folder, { recursive: true });
const registry = new Registry({ home, driver: nodeDriver });
const open = () => new ProjectServer({ registry, projectId: registry.add(folder).id, driver: nodeDriver });
let server = open();

const person = (name: string, args: object = {}) => server.callAsPerson(name, args);
const command = async (name: string) =>
  (await server.callAsAssistant(name, {}, { origin: { type: 'command' } })).data;
const checkpoint = async () => (await command('checkpoint_create')).id;
const restore = async (request: object) =>
  (await person('restore_run', { request, planId: (await person('restore_plan', { request })).planId }))
    .restore;

const SCENARIOS = {
  /** Dies holding the lock, with one file restored and the next written but not yet in place. */
  async killed(checkpointId: string) {
    const { renameSync } = fs;
    let placed = 0;
    fs.renameSync = (from, to) => {
      if (String(to).startsWith(folder) && placed++ === 1) process.kill(process.pid, 'SIGKILL');
      renameSync(from, to);
    };
    await restore({ checkpointId });
  },

  /** Takes checkpoints and deletes every other one, checking all the while. Prints what those it kept should hold. */
  async busy(name: string) {
    const kept = [];
    for (let round = 0; round < 12; round++) {
      const text = `${name} ${round}`;
      fs.writeFileSync(path.join(folder, name), text);
      const id = await checkpoint();
      if (round % 2 === 0) await person('checkpoints_delete', { ids: [id] });
      else kept.push({ id, name, text });
      assert.deepEqual((await command('check')).problems, []);
    }
    console.log(JSON.stringify(kept));
  },

  /** The store and the folder share a small disk, which is filled to leave more and more room. */
  async full() {
    const filler = path.join(home, 'filler');
    const files = () => holdings(readDisk(folder));
    const write = (seed: string) => {
      for (const name of ['a', 'b', 'c'])
        fs.writeFileSync(path.join(folder, name), noise(100_000, name + seed));
    };
    const refusals = { capture: 0, restore: 0, cleanUp: 0 };
    const withRoom = async (bytes: number, what: keyof typeof refusals, work: () => Promise<boolean>) => {
      const { bavail, bsize } = fs.statfsSync(home);
      fs.writeFileSync(filler, Buffer.alloc(bavail * bsize - bytes));
      const succeeded = await work().catch((error) =>
        assert.match(error.message, /disk is full|free some disk space/),
      );
      if (!succeeded) refusals[what]++;
      fs.rmSync(filler);
      await server.close();
      server = open();
      assert.deepEqual((await command('check')).problems, []);
    };
    await person('checkpoint_settings_change', { floorBytes: 0 });
    for (const room of [0, 100_000, 200_000, 320_000, 360_000, 400_000, 440_000, 480_000, 1_000_000]) {
      write(`first ${room}`);
      const first = files();
      await withRoom(room, 'capture', checkpoint);
      assert.deepEqual(files(), first);
      const checkpointId = await checkpoint();

      write(`second ${room}`);
      const second = files();
      const restores = async () => (await person('checkpoints_list')).restores;
      const earlier = (await restores()).length;
      await withRoom(room, 'restore', async () => (await restore({ checkpointId })).state === 'done');
      if ((await restores()).length > earlier) {
        const finished = await restore({ finish: (await restores())[0].id });
        assert.deepEqual(files(), first);
        await restore({ undo: finished.id });
      }
      assert.deepEqual(files(), second);

      fs.rmSync(path.join(folder, 'a'));
      const [last, kept] = [files(), await checkpoint()];
      const others = async () => (await person('checkpoints_list')).checkpoints.slice(1).map(({ id }) => id);
      await withRoom(
        room,
        'cleanUp',
        async () => !(await person('checkpoints_delete', { ids: await others() })).problem,
      );
      await person('checkpoints_delete', { ids: await others() });
      write('third');
      await restore({ checkpointId: kept });
      assert.deepEqual(files(), last);
    }
    console.log(JSON.stringify(refusals));
  },
};

await SCENARIOS[scenario](...rest);
await server.close();
registry.close();
