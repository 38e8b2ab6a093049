import { reportFailure } from './output.ts';

const OLDEST_NODE = 24;

// The rest is loaded only after this check, because SQLite's add-on crashes an old Node without a word.
if (Number.parseInt(process.versions.node, 10) < OLDEST_NODE) {
  const message = `Cairn needs Node.js ${OLDEST_NODE} or later, and this is ${process.versions.node}; install it from nodejs.org.`;
  reportFailure({ code: 'unavailable', message }, process.argv.includes('--json'));
} else {
  void import('./program.ts').then(({ runProgram }) => runProgram(process.argv.slice(2)));
}
