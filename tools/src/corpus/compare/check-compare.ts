import { readFileSync } from 'node:fs';
import { writeFiles } from '@forkless/testing';
import type { Upstream } from '@forkless/upstream';
import type { Subjects } from '../patched-module';
import type { Tally } from '../tally';
import { checkResults } from './check-results';
import { examplesOf } from './examples';
import { explanationOf } from './explanations';
import { type Pair, readPairs } from './pairs';
import type { PlanJson } from './plan-json';
import { type PlannedExample, Planner } from './planner';
import { trivyFindings } from './trivy-findings';
import { type Verdicts, verdictsOf } from './verdicts';

/** Undefined for a disagreement that nothing explains. */
function outcomeOf(verdicts: Verdicts): string | undefined {
  const { ours, trivy } = verdicts;
  if (ours === 'unknown') return `apart: check says unknown, and trivy ${trivy}`;
  if (ours === trivy) return `agreed: both ${ours}`;
  const explanation = explanationOf(verdicts);
  return explanation && `explained: ${explanation.kind}, and check says ${ours}`;
}

/** Gives the controls that had a resource to compare. */
async function compare(example: PlannedExample, pairs: readonly Pair[], tally: Tally): Promise<string[]> {
  const plan = JSON.parse(readFileSync(example.planFile, 'utf8')) as PlanJson;
  const { findings, isOfCopy } = await trivyFindings(example, plan);
  const results = await checkResults(example);
  const compared = verdictsOf(plan, pairs, results, findings);
  tally.count(`plans that trivy reads ${isOfCopy ? 'only as a legible copy' : 'as they are'}`);
  for (const { status } of results) tally.count(`verdicts of all controls: ${status}`);

  const lines = compared.map((verdicts) => {
    const { control, resource, ours, trivy } = verdicts;
    const outcome = outcomeOf(verdicts);
    if (outcome) tally.count(outcome);
    else tally.fault(`${example.name} ${resource.address}: ${control} is ${ours}, but trivy says ${trivy}`);
    return `${control}\t${resource.address}\t${outcome ?? 'unexplained'}\n`;
  });
  writeFiles(example.folder, { 'compared.tsv': lines.join('') });
  return compared.map(({ control }) => control);
}

/** Plans the subjects' own examples. On each plan, `forkless check` and trivy agree, or a known reason says why not. */
export async function checkCompare(upstream: Upstream, subjects: Subjects, keepDir: string, tally: Tally) {
  const planner = new Planner(upstream, keepDir);
  const pairs = readPairs();
  const met = new Set<string>();
  for (const example of examplesOf(subjects)) {
    try {
      for (const control of await compare(await planner.plan(example), pairs, tally)) met.add(control);
      tally.count(`examples compared, planned by ${example.client}`);
    } catch (error) {
      tally.fault(`${example.name}: ${String(error).slice(0, 1200)}`);
    }
  }
  tally.count(`of ${pairs.length} pairs had a resource to compare`, met.size);
}
