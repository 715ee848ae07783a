import { installAndBuild, run } from './workspace.js';

installAndBuild();
run('npm', 'run', '--silent', 'tools');
run('npx', 'jest', ...process.argv.slice(2));
