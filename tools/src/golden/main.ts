import { writeFileSync } from 'node:fs';
import { ENGINE_VERSION } from '@forkless/engine';
import { buildCase } from './build-case';
import { goldenCases } from './cases';
import { readRecord, RECORD_FILE, withDigests } from './record';

try {
  let record = readRecord();
  for (const goldenCase of goldenCases) {
    record = withDigests(record, ENGINE_VERSION, goldenCase.name, await buildCase(goldenCase));
  }
  writeFileSync(RECORD_FILE, `${JSON.stringify(record, null, 2)}\n`);
  console.log(`All ${goldenCases.length} cases are recorded for engine version ${ENGINE_VERSION}.`);
} catch (error) {
  console.error(`Nothing was recorded. ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
