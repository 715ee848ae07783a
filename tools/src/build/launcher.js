// Runs the bundle of the same name from its bytecode, which halves the time that a process needs to start.
// Another version of Node rejects the bytecode, and compiles the bundle as usual.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';

const filename = fileURLToPath(import.meta.url).replace(/js$/, 'bundle.js');
const script = new Script(readFileSync(filename, 'utf8'), {
  filename,
  cachedData: readFileSync(`${filename}.bytecode`),
});
const bundle = { exports: { default: undefined } };
script.runInThisContext()(bundle, createRequire(filename), dirname(filename), import.meta.url);

export default bundle.exports.default;
