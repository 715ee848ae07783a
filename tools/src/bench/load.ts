import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { tempDir } from '@forkless/testing';
import { fetchArchive, type Instance } from './instance';
import { ms, percentile, type Row, sideBySide } from './measure';
import { startBareFastify, startEmptyFastify } from './yardsticks';
import { CONNECTIONS, load } from './wrk';

/** Runs the work while another caller asks for one new build after another. */
async function whileBuilding<T>(instance: Instance, work: () => Promise<T>): Promise<T> {
  const state = { working: true };
  const builders = [1, 2].map(async () => {
    while (state.working) await fetchArchive(instance, `${instance.newSource()}&terraform-get=1`);
  });
  const [result] = await Promise.all([work().finally(() => (state.working = false)), ...builders]);
  return result;
}

/** A file that holds the very bytes that `versions` answers. */
async function saveVersions({ versionsUrl, headers }: Instance): Promise<string> {
  const answer = await fetch(versionsUrl, { headers });
  if (!answer.ok) throw new Error(`${versionsUrl} answered ${answer.status}.`);
  const file = join(tempDir(), 'versions.json');
  writeFileSync(file, Buffer.from(await answer.arrayBuffer()));
  return file;
}

export async function benchLoad(instance: Instance): Promise<Row[]> {
  const sameBody = await startBareFastify(await saveVersions(instance));
  const empty = await startEmptyFastify();
  const rate = (url: string) => async () => (await load(url, instance.token, 2)).rate;
  const rows: Row[] = [];
  for (const [route, url, against, yardstick, atLeast] of [
    ['versions', instance.versionsUrl, 'a bare Fastify route with the same body', sameBody, 0.5],
    ['download', instance.downloadUrl, 'an empty Fastify route', empty, 0.12],
  ] as const) {
    const [ours, theirs] = await sideBySide(7, rate(url), rate(yardstick), 2);
    rows.push({
      work: `Authenticated \`${route}\`, ${CONNECTIONS} connections`,
      ours: `${ours.toFixed(0)}/s`,
      against,
      theirs: `${theirs.toFixed(0)}/s`,
      ratio: ours / theirs,
      goal: { atLeast },
    });
  }

  const p99 = async (): Promise<number> => (await load(instance.downloadUrl, instance.token, 4)).p99;
  const [busy, idle] = await sideBySide(3, () => whileBuilding(instance, p99), p99, 0);
  const work = '`download` p99 while the worker builds';
  return [
    ...rows,
    {
      work,
      ours: ms(busy),
      against: 'the same when idle',
      theirs: ms(idle),
      ratio: busy / idle,
      goal: { atMost: 3 },
    },
  ];
}

function residentMegabytes(parent: number, part: string): number {
  const line = execFileSync('ps', ['-eo', 'ppid=,rss=,args='], { encoding: 'utf8' })
    .split('\n')
    .find((candidate) => parseInt(candidate) === parent && candidate.includes(`/apps/${part}/`));
  return Number(line?.trim().split(/\s+/)[1]) / 1024;
}

/** Five minutes of downloads and builds, watching what the API and the worker hold. */
export async function benchMemory(instance: Instance): Promise<Row[]> {
  const samples = { api: [] as number[], worker: [] as number[] };
  const sample = async (): Promise<void> => {
    for (let second = 0; second < 300; second += 2) {
      await setTimeout(2000);
      for (const [part, sizes] of Object.entries(samples))
        sizes.push(residentMegabytes(instance.forkless.server.pid, part));
    }
  };
  await whileBuilding(instance, () =>
    Promise.all([load(instance.downloadUrl, instance.token, 300), sample()]),
  );

  return Object.entries(samples).flatMap(([part, sizes]): Row[] => {
    const peak = Math.max(...sizes);
    const [second, fifth] = [percentile(sizes.slice(30, 60), 0.5), percentile(sizes.slice(120), 0.5)];
    const mb = (size: number): string => `${size.toFixed(0)} MB`;
    return [
      {
        work: `Peak resident memory, ${part}`,
        ours: mb(peak),
        against: 'the budget',
        theirs: mb(300),
        ratio: peak / 300,
        goal: { atMost: 1 },
      },
      {
        work: `Memory in the fifth minute, ${part}`,
        ours: mb(fifth),
        against: 'the second minute',
        theirs: mb(second),
        ratio: fifth / second,
        goal: { atMost: 1.05 },
      },
    ];
  });
}
