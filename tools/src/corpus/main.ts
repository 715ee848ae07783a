import { resolve } from 'node:path';
import { localPolicy } from '@forkless/pipeline';
import { installPath, loadSettings } from '@forkless/settings';
import { cleanUp, clients, type Client, installCorpusProviders } from '@forkless/testing';
import { openUpstream } from '@forkless/upstream';
import { Command, Option } from 'commander';
import { checkCalls } from './calls/check-calls';
import { checkFixedCalls } from './calls/check-fixed-calls';
import { checkDeadEnds } from './check-dead-ends';
import { checkFrameworks } from './check-frameworks';
import { checkSubjects } from './check-subjects';
import { checkCompare } from './compare/check-compare';
import { checkForks } from './forks/check-forks';
import { largestRuleSet } from './largest-rule-set';
import { ALL_CONTROLS, type ModeName, MODES, policyOf } from './modes';
import modules from './modules.json';
import { checkOlderTags } from './older-tags';
import { rememberingUpstream } from './remembering-upstream';
import { missingClones, upstreamUrlOf } from './repositories';
import { Tally } from './tally';

const PARTS = [
  'rules',
  'controls',
  'frameworks',
  'dead-ends',
  'calls',
  'fixed-calls',
  'forks',
  'tags',
  'compare',
] as const;
type Part = (typeof PARTS)[number];

const someOf = (flags: string, description: string, choices: readonly string[], chosen = choices) =>
  new Option(flags, description).choices(choices).default(chosen);

const command = new Command('npm run corpus --')
  .description('Patches the public modules of tools/src/corpus/modules.json and checks the results.')
  .argument('<dir>', 'holds a bare clone of each GitHub repository at <owner>+<repo>/repo')
  .option('--only <text...>', 'only the subjects whose address contains one of these')
  .addOption(someOf('--part <name...>', 'what to apply or patch', PARTS))
  .addOption(someOf('--mode <name...>', 'for the parts controls and frameworks', Object.keys(MODES)))
  .addOption(
    someOf('--client <name...>', 'who validates and plans; only the first validates examples', clients),
  )
  .option('--keep <dir>', 'where the part compare keeps its plans', installPath('.tools/planned'))
  .option('--no-validate', 'leave out the slow check')
  .parse();
const options = command.opts<{
  only?: string[];
  part: Part[];
  mode: ModeName[];
  client: Client[];
  keep: string;
  validate: boolean;
}>();
const fromCaller = (path: string): string => resolve(process.env['INIT_CWD'] ?? '.', path);
const dir = fromCaller(String(command.args[0]));

const subjects = Object.entries(modules.subjects).filter(
  ([name]) => options.only?.some((text) => name.includes(text)) ?? true,
);
if (subjects.length === 0) command.error('No subject matches --only.', { exitCode: 2 });
const onAws = subjects.filter(([name]) => name.endsWith('/aws'));

const missing = missingClones(dir, [
  ...subjects.map(([name]) => name),
  ...(options.only ? [] : modules.called),
]);
if (missing) command.error(missing, { exitCode: 2 });

const upstream = rememberingUpstream(openUpstream(loadSettings({ FORKLESS_UPSTREAM: upstreamUrlOf(dir) })));
const rules = largestRuleSet();

/** A client takes a running provider whatever version the code asks for, so modules of any age can share a run. */
const PROVIDERS = ['aws', 'cloudinit', 'external', 'kubernetes', 'local', 'null', 'random', 'time', 'tls'];
const validation = () => ({
  upstream,
  clients: options.validate ? options.client : [],
  providers: options.validate ? [...PROVIDERS, ...installCorpusProviders()] : [],
  cacheDir: installPath('.tools/validated'),
});

async function section(title: string, check: (tally: Tally) => Promise<void>): Promise<void> {
  console.log(`\n== ${title}`);
  const tally = new Tally();
  const start = performance.now();
  await check(tally).finally(cleanUp);
  tally.count('faults', tally.faults);
  tally.count('seconds', Math.round((performance.now() - start) / 1000));
  for (const [what, amount] of tally.counts) console.log(`${String(amount).padStart(7)}  ${what}`);
  if (tally.faults > 0) process.exitCode = 1;
}

const parts: Record<Part, () => Promise<void>> = {
  rules: () =>
    section(`${rules.length} rules`, (tally) =>
      checkSubjects({ ...validation(), subjects, policy: localPolicy({ rules }) }, tally),
    ),
  async controls() {
    for (const mode of options.mode) {
      const run = { ...validation(), subjects: onAws, policy: policyOf(ALL_CONTROLS, MODES[mode]) };
      await section(`${ALL_CONTROLS}, ${mode}`, (tally) => checkSubjects(run, tally));
    }
  },
  frameworks: () =>
    section('frameworks', (tally) =>
      checkFrameworks({ ...validation(), subjects: onAws, modes: options.mode }, tally),
    ),
  async 'dead-ends'() {
    for (const framework of ['soc2', ALL_CONTROLS]) {
      for (const mode of ['block', 'block+fix'] as const) {
        const policy = policyOf(framework, MODES[mode]);
        await section(`dead ends, ${framework}, ${mode}`, (tally) =>
          checkDeadEnds(upstream, onAws, policy, tally),
        );
      }
    }
  },
  async calls() {
    for (const client of options.client) {
      await section(`calls, ${client}`, (tally) => checkCalls({ upstream, subjects, client }, tally));
    }
  },
  async 'fixed-calls'() {
    for (const client of options.client) {
      await section(`fixed calls, ${client}`, (tally) =>
        checkFixedCalls({ upstream, subjects, client }, tally),
      );
    }
  },
  forks: () => section('forks', (tally) => checkForks({ ...validation(), dir, subjects }, tally)),
  tags: () =>
    section('tags', async (tally) => {
      for (const subject of subjects) await checkOlderTags(upstream, subject, rules, tally);
    }),
  compare: () =>
    section('check and trivy', (tally) => checkCompare(upstream, onAws, fromCaller(options.keep), tally)),
};

for (const part of options.part) await parts[part]();
