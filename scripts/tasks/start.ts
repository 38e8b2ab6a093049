import { buildEverything } from '../build/everything.ts';
import { ROOT, run } from '../setup/commands.js';
import { ensureElectron } from '../setup/electron.ts';
import { hasDisplay, isRoot } from '../setup/system.ts';

if (hasDisplay()) {
  const electron = ensureElectron();
  await buildEverything();
  // Chromium refuses to start its sandbox as root.
  process.exitCode = run(electron, [...(isRoot ? ['--no-sandbox'] : []), ROOT, ...process.argv.slice(2)]);
} else {
  console.log('There is no display to open the window on, so this runs `npm run demo` instead.');
  await import('./demo.ts');
}
