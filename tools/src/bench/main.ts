import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { cleanUp, installTestTools } from '@forkless/testing';
import { benchCheck } from './check';
import { benchClient } from './client';
import { benchEngine } from './engine';
import { startInstance } from './instance';
import { benchLoad, benchMemory } from './load';
import { formatRow, type Row } from './measure';
import { benchPaging } from './paging';
import { benchPlan } from './plan';
import { benchPosture } from './posture';
import { loadSubject, type Subject } from './subject';
import { benchUnfork } from './unfork';

const parts: Record<string, (subject: Subject) => Promise<Row[]>> = {
  engine: benchEngine,
  unfork: benchUnfork,
  plan: benchPlan,
  check: benchCheck,
  client: async (subject) => benchClient(subject, await startInstance(subject)),
  load: async (subject) => benchLoad(await startInstance(subject)),
  paging: benchPaging,
  posture: benchPosture,
  memory: async (subject) => benchMemory(await startInstance(subject)),
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', default: 'engine,unfork,plan,check,client,load,paging,posture' } },
});
const chosen = values.only.split(',').map((name) => parts[name]);
if (chosen.includes(undefined)) {
  console.error(`Usage: npm run bench -- [DIR] [--only ${Object.keys(parts).join(',')}]`);
  process.exit(2);
}

installTestTools();
try {
  console.log(
    `Node ${process.version} on ${availableParallelism()} cores of ${cpus()[0]?.model}, with ${positionals[0] ? 'the real EKS module' : 'a generated module'}\n`,
  );
  console.log(
    '| Work | Forkless | Against | It took | Ratio | Goal |\n| --- | --- | --- | --- | --- | --- |',
  );
  for (const part of chosen) {
    for (const row of (await part?.(await loadSubject(positionals[0]))) ?? []) console.log(formatRow(row));
    await cleanUp();
  }
} finally {
  await cleanUp();
}
