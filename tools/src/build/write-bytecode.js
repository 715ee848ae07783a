// Plain JavaScript, since bytecode is only good for a process with the same V8 flags: none.
import { readFileSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

for (const filename of process.argv.slice(2)) {
  // V8 would otherwise compile a function only when it is first called.
  setFlagsFromString('--no-lazy');
  const script = new Script(readFileSync(filename, 'utf8'), { filename });
  setFlagsFromString('--lazy');
  writeFileSync(`${filename}.bytecode`, script.createCachedData());
}
