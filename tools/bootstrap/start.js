import { install, runScript } from './workspace.js';

install();
runScript('build');
// In this process, so that the signals which npm passes on reach the server.
process.argv.splice(2, 0, 'serve');
await import(new URL('../../bin/forkless.js', import.meta.url).href);
