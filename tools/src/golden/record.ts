import { readFileSync } from 'node:fs';
import { installPath } from '@forkless/settings';
import type { Digests } from './build-case';

/** Each archive's digest by engine version, then by case, then by the digest of the case's inputs. */
export type GoldenRecord = Record<string, Record<string, Record<string, string>>>;

export const RECORD_FILE = installPath('tools/src/golden/digests.generated.json');

export const readRecord = (): GoldenRecord => JSON.parse(readFileSync(RECORD_FILE, 'utf8')) as GoldenRecord;

const otherBytes = (engine: string, name: string): Error =>
  new Error(
    `The same inputs now give other bytes for "${name}" than engine version ${engine} gave. If that is a mistake, undo it. If it is meant, raise ENGINE_VERSION in libs/engine/src/package/patch-package.ts, so that stored builds are not served in place of the new ones, and then run \`npm run golden\`.`,
  );

/** Throws, with what to do, unless the record holds exactly these digests. */
export function checkRecorded(record: GoldenRecord, engine: string, name: string, digests: Digests): void {
  const recorded = record[engine]?.[name]?.[digests.inputs];
  if (recorded === undefined) {
    throw new Error(
      `No digest is recorded for "${name}" with engine version ${engine} and today's inputs. That is expected after a change to ENGINE_VERSION, the package's version, the catalog or the case itself. Run \`npm run golden\`, and commit what it adds.`,
    );
  }
  if (recorded !== digests.archive) throw otherBytes(engine, name);
}

/** The record with these digests added. Throws rather than replace one. */
export function withDigests(
  record: GoldenRecord,
  engine: string,
  name: string,
  digests: Digests,
): GoldenRecord {
  const known = record[engine]?.[name];
  if ((known?.[digests.inputs] ?? digests.archive) !== digests.archive) throw otherBytes(engine, name);
  return {
    ...record,
    [engine]: { ...record[engine], [name]: { ...known, [digests.inputs]: digests.archive } },
  };
}
