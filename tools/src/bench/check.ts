import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtInControls } from '@forkless/catalog';
import { forklessBin, tempDir, trivyCommand } from '@forkless/testing';
import { inTurn, ms, type Row } from './measure';
import { serviceEstate } from './service-estate';

const RESOURCES = 5000;
const BUDGET_MB = 400;
const ROUNDS = 3;
/** Has Node print its peak resident size, in KB, as it ends. */
const PRINT_PEAK =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** A whole process, with its report written to a file. */
function measure(program: string, args: readonly string[], options: SpawnSyncOptions) {
  const file = join(tempDir(), 'report.json');
  const out = openSync(file, 'w');
  const start = performance.now();
  const { stderr } = spawnSync(program, args, { ...options, stdio: ['ignore', out, 'pipe'] });
  const time = performance.now() - start;
  closeSync(out);
  const text = readFileSync(file, 'utf8');
  if (!text) throw new Error(`${program} wrote no report:\n${String(stderr)}`);
  return { time, stderr: String(stderr), report: JSON.parse(text) as unknown };
}

function trivyTime(plan: string): number {
  const { program, args, options } = trivyCommand(plan, '--timeout=60m');
  const { time, stderr, report } = measure(program, args, options);
  const { Results: results = [] } = report as { Results?: { Misconfigurations?: unknown[] }[] };
  // It exits 0 when it could not read the plan.
  if (stderr.includes('Error parsing file') || !results.some((result) => result.Misconfigurations?.length))
    throw new Error(`trivy did not judge the plan:\n${stderr}`);
  return time;
}

export async function benchCheck(): Promise<Row[]> {
  const { dir, planOf } = await serviceEstate();
  const [one, plan, tenfold] = [planOf(1), planOf(RESOURCES), planOf(10 * RESOURCES)];
  const controls = [...builtInControls().keys()].join();
  const check = (file: string, ...nodeFlags: string[]) => {
    const args = [...nodeFlags, forklessBin, 'check', file, '--control', controls, '--format', 'json'];
    const { report, ...rest } = measure(process.execPath, args, { cwd: dir, env: { HOME: tempDir() } });
    const { summary, error } = report as { summary?: Record<string, number>; error?: { message: string } };
    if (!summary) throw new Error(error?.message);
    return { ...rest, summary };
  };
  const { summary: each } = check(one.file);
  const ours =
    ({ file, services }: typeof plan) =>
    () => {
      const { time, summary } = check(file);
      for (const status of ['pass', 'fail', 'unknown']) {
        if (summary[status] !== (each[status] ?? NaN) * services)
          throw new Error(
            `The copies of a service are not judged as it is: ${JSON.stringify({ each, summary })}`,
          );
      }
      return Promise.resolve(time);
    };

  const sides = [ours(plan), ours(tenfold), () => Promise.resolve(trivyTime(plan.file))];
  const [time = NaN, tenfoldTime = NaN, theirs = NaN] = await inTurn(ROUNDS, sides, 0);
  const peak = Number(check(plan.file, '--import', PRINT_PEAK).stderr) / 1024;
  return [
    {
      work: '`forkless check` of 5,000 resources (ratio of speeds)',
      ours: ms(time),
      against: '`trivy config`',
      theirs: ms(theirs),
      ratio: theirs / time,
      goal: { atLeast: 5 },
    },
    {
      work: 'The same for ten times the plan',
      ours: ms(tenfoldTime),
      against: 'the plan once',
      theirs: ms(time),
      ratio: tenfoldTime / time,
      goal: { atMost: 12 },
    },
    {
      work: 'Peak resident memory, `forkless check` of 5,000 resources',
      ours: `${peak.toFixed(0)} MB`,
      against: 'the budget',
      theirs: `${BUDGET_MB} MB`,
      ratio: peak / BUDGET_MB,
      goal: { atMost: 1 },
    },
  ];
}
