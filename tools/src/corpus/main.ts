import { resolve } from 'node:path';
import { builtInControls } from '@forkless/catalog';
import { localPolicy } from '@forkless/pipeline';
import { installPath } from '@forkless/settings';
import { cleanUp, clients, testSettings, type Client } from '@forkless/testing';
import { openUpstream } from '@forkless/upstream';
import { Command, Option } from 'commander';
import { checkCalls } from './calls/check-calls';
import { checkSubjects } from './check-subjects';
import { largestRuleSet } from './largest-rule-set';
import modules from './modules.json';
import { checkOlderTags } from './older-tags';
import { rememberingUpstream } from './remembering-upstream';
import { missingClones, upstreamUrlOf } from './repositories';
import { Tally } from './tally';

const PARTS = ['rules', 'controls', 'calls', 'tags'] as const;

const command = new Command('npm run corpus --')
  .description('Patches the public modules of tools/src/corpus/modules.json and checks the results.')
  .argument('<dir>', 'holds a bare clone of each GitHub repository at <owner>+<repo>/repo')
  .option('--only <text...>', 'only the subjects whose address contains one of these')
  .addOption(new Option('--part <name...>', 'what to apply or patch').choices(PARTS).default(PARTS))
  .addOption(new Option('--client <name...>', 'who validates and plans').choices(clients).default(clients))
  .option('--no-validate', 'leave out the slow check')
  .parse();
const options = command.opts<{
  only?: string[];
  part: (typeof PARTS)[number][];
  client: Client[];
  validate: boolean;
}>();
const dir = resolve(process.env['INIT_CWD'] ?? '.', String(command.args[0]));

const subjects = Object.entries(modules.subjects).filter(
  ([name]) => options.only?.some((text) => name.includes(text)) ?? true,
);
if (subjects.length === 0) command.error('No subject matches --only.', { exitCode: 2 });

const missing = missingClones(dir, [...subjects.map(([name]) => name), ...(options.only ? [] : modules.called)]);
if (missing) command.error(missing, { exitCode: 2 });

const upstream = rememberingUpstream(openUpstream(testSettings({ FORKLESS_UPSTREAM: upstreamUrlOf(dir) })));
const common = { upstream, clients: options.validate ? options.client : [], cacheDir: installPath('.tools/validated') };
const rules = largestRuleSet();

const parts = {
  async rules(tally: Tally) {
    tally.count('rules at once', rules.length);
    await checkSubjects({ ...common, subjects, policy: localPolicy({ rules }) }, tally);
  },
  async controls(tally: Tally) {
    const controls = [...builtInControls().keys()];
    tally.count('controls at once', controls.length);
    const onAws = subjects.filter(([name]) => name.endsWith('/aws'));
    await checkSubjects({ ...common, subjects: onAws, policy: localPolicy({ controls }) }, tally);
  },
  async calls(tally: Tally) {
    for (const client of options.client) await checkCalls({ upstream, subjects, client }, tally);
  },
  async tags(tally: Tally) {
    for (const subject of subjects) await checkOlderTags(upstream, subject, rules, tally);
  },
};

try {
  for (const part of options.part) {
    console.log(`\n== ${part}`);
    const tally = new Tally();
    await parts[part](tally);
    tally.count('faults', tally.faults);
    for (const [what, amount] of tally.counts) console.log(`${String(amount).padStart(7)}  ${what}`);
    if (tally.faults > 0) process.exitCode = 1;
  }
} finally {
  await cleanUp();
}
