// Every npm script starts here, perhaps on an old Node with no packages, so this file and what it imports
// are plain JavaScript. It installs both, then runs scripts/tasks/<name>.ts.
import { delimiter, dirname, join } from 'node:path';
import { ROOT, run } from './setup/commands.js';
import { ensureNode } from './setup/node.js';
import { ensurePackages } from './setup/packages.js';

const [task, ...args] = process.argv.slice(2);

const node = ensureNode();
process.env.PATH = [dirname(node), process.env.PATH].join(delimiter);
ensurePackages();
process.exitCode = run(node, [join(ROOT, 'scripts', 'tasks', `${task}.ts`), ...args]);
