import { execFileSync } from 'node:child_process';

// Generating never runs the native schema engine, but Prisma downloads one unless it is pointed at a file.
execFileSync(
  process.execPath,
  ['node_modules/prisma/build/index.js', 'generate', '--schema', 'prisma/schema'],
  {
    stdio: 'inherit',
    env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
  },
);
