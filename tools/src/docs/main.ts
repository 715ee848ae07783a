import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

interface Generator {
  pages(): Record<string, string> | Promise<Record<string, string>>;
}

const checkOnly = process.argv.includes('--check');

for (const name of readdirSync(import.meta.dirname).filter((file) => file.endsWith('.pages.ts'))) {
  const generator = (await import(`./${name}`)) as Generator;
  for (const [path, content] of Object.entries(await generator.pages())) {
    if (existsSync(path) && readFileSync(path, 'utf8') === content) continue;
    if (checkOnly) {
      console.error(`${path} is stale. Run \`npm run docs\` and commit the result.`);
      process.exitCode = 1;
    } else {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
  }
}
