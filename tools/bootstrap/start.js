import { stopWithParent } from './stop-with-parent.js';
import { install, runScript } from './workspace.js';

if (process.platform === 'win32') {
  console.error(
    'The Forkless server needs Linux or macOS. On Windows, run `npm start` inside WSL, or use docker-compose.yml.',
  );
  process.exit(1);
}
stopWithParent();
install();
runScript('build');
// In this process, so that its signals reach the server.
process.argv.splice(2, 0, 'serve');
await import(new URL('../../bin/forkless.js', import.meta.url).href);
