import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { playMainJob } from './support/main-job.ts';
import { ROOT, Sandbox } from './support/sandbox.ts';
import { OFFICE_MOVE } from './support/stories.ts';

const PICTURES = join('screenshots', 'demo');

rmSync(join(ROOT, PICTURES), { recursive: true, force: true });
const sandbox = new Sandbox();
let number = 0;
try {
  await playMainJob(sandbox, OFFICE_MOVE, async (title, step, page) => {
    console.log(`\n${++number}. ${title}`);
    console.log((await step()).replace(/^(?=.)/gm, '   '));
    const picture = join(PICTURES, `${String(number).padStart(2, '0')}.png`);
    await page.screenshot({ path: join(ROOT, picture), animations: 'disabled' });
    console.log(`   (${picture})`);
  });
  console.log(`\nThe main job works from end to end. Its pictures are in ${PICTURES}.`);
} finally {
  await sandbox.dispose();
}
