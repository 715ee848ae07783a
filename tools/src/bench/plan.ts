import type { PackageFiles } from '@forkless/engine';
import { offlineAwsProvider, workspace } from '@forkless/testing';
import { buildSubject } from '../corpus/build-subject';
import { CarelessCall, readScripts } from '../corpus/calls/careless-call';
import { startFakeAws } from '../corpus/calls/fake-aws';
import { NEW_KEY } from '../corpus/calls/trials';
import { MODES, policyOf } from '../corpus/modes';
import modules from '../corpus/modules.json';
import { BUCKET } from './bucket-module';
import { inTurn, ms, type Row, timed } from './measure';
import type { Subject } from './subject';

const CALLS = 40;
const ROUNDS = 9;

interface Called {
  readonly module: string;
  readonly version: string;
  readonly compliantCall: string;
}

function real(name: 's3-bucket' | 'rds' | 'ec2-instance'): Called {
  const module = `terraform-aws-modules/${name}/aws` as const;
  const script = readScripts()[module];
  if (!script) throw new Error(`calls.yaml has no call of ${module}.`);
  const compliantCall = new CarelessCall(script).answerAll().argumentLines.join('\n');
  return { module, version: modules.subjects[module], compliantCall };
}

/** Times the plan of a configuration that calls these packages in turn, each call in a `module` block of its own. */
async function planner(
  packages: readonly (Called & { files: PackageFiles })[],
): Promise<() => Promise<number>> {
  const files: Record<string, string | Uint8Array> = { 'main.tf': offlineAwsProvider + NEW_KEY };
  packages.forEach((called, index) => {
    for (const [path, { content }] of called.files) files[`package_${index}/${path}`] = content;
    for (let call = index; call < CALLS; call += packages.length) {
      files[`call_${call}.tf`] =
        `module "call_${call}" {\nsource = "./package_${index}"\n${called.compliantCall}\n}\n`;
    }
  });
  // GOGC is Go's default, as a user has it. The tests raise it.
  const root = workspace('terraform', {
    files,
    env: { GOGC: '100', AWS_ENDPOINT_URL: await startFakeAws() },
  });
  await root.ok('init');
  return () =>
    timed(async () => {
      const { stdout } = await root.ok('plan');
      const warning = /^Control '.*/m.exec(stdout);
      if (warning) throw new Error(`The benchmark's calls must comply. ${warning[0]}`);
    });
}

async function compare({ upstream }: Subject, what: string, estate: readonly Called[]): Promise<Row[]> {
  const modes = ['block', 'warn'] as const;
  const side = async (mode: (typeof modes)[number], files: 'source' | 'after') => {
    const built = estate.map(async (called) => {
      const subject = await buildSubject(
        upstream,
        called.module,
        called.version,
        policyOf('soc2', MODES[mode]),
      );
      return { ...called, files: subject[files] };
    });
    return planner(await Promise.all(built));
  };
  const sides = [await side('block', 'source'), await side('block', 'after'), await side('warn', 'after')];
  const [unpatched = NaN, ...patched] = await inTurn(ROUNDS, sides, 1);
  return patched.map((time, index) => ({
    work: `A plan of ${CALLS} ${what} under soc2, \`${modes[index]}\``,
    ours: ms(time),
    against: "the upstream's code",
    theirs: ms(unpatched),
    ratio: time / unpatched,
    goal: { atMost: 1.1 },
  }));
}

export async function benchPlan(subject: Subject): Promise<Row[]> {
  if (subject.isGenerated) return compare(subject, 'buckets', [BUCKET]);
  return [
    ...(await compare(subject, 'buckets, databases and instances', [
      real('s3-bucket'),
      real('rds'),
      real('ec2-instance'),
    ])),
    // Of the three, this module gets the longest checks.
    ...(await compare(subject, 'buckets', [real('s3-bucket')])),
  ];
}
