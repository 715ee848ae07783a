import { type Client, offlineAwsProvider, type Workspace, workspace } from '@forkless/testing';
import type { Upstream } from '@forkless/upstream';
import { serveNestedModules } from '../nested-registry';
import type { BuiltSubject, Subjects } from '../patched-module';
import type { CarelessCall } from './careless-call';
import { startFakeAws } from './fake-aws';

export interface CallsRun {
  readonly upstream: Upstream;
  readonly subjects: Subjects;
  readonly client: Client;
}

export interface Trial {
  readonly name: string;
  readonly version: string;
  readonly call: CarelessCall;
  subject: BuiltSubject;
}

type Side = 'before' | 'after';

/** Its ARN is unknown until apply, which must be no false alarm. */
export const NEW_KEY = 'resource "aws_kms_key" "new" {}\n';

export const moduleName = ({ name }: Trial, side: Side): string => `${side}_${name.replace(/\W/g, '_')}`;

export const isOf = (trial: Trial, file: string): boolean =>
  file.startsWith(`${moduleName(trial, 'after')}/`);

/** Starting a provider costs more than planning a module, so one configuration has every call. */
export function configuration(trials: readonly Trial[], sides: readonly Side[]) {
  const files: Record<string, string | Uint8Array> = {};
  for (const trial of trials) {
    for (const side of sides) {
      const name = moduleName(trial, side);
      for (const [path, { content }] of trial.subject[side]) files[`${name}/${path}`] = content;
      const lines = [`module "${name}" {`, `source = "./${name}"`, ...trial.call.argumentLines, '}\n'];
      files[`${name}.tf`] = lines.join('\n');
    }
  }
  return files;
}

/** The configuration, initialized, with a stand-in for AWS. */
export async function startPlanning(
  upstream: Upstream,
  client: Client,
  trials: readonly Trial[],
  sides: readonly Side[],
): Promise<Workspace> {
  const root = workspace(client, {
    files: { ...configuration(trials, sides), 'main.tf': offlineAwsProvider + NEW_KEY },
    env: { AWS_ENDPOINT_URL: await startFakeAws() },
    cliConfig: await serveNestedModules(
      upstream,
      trials.map(({ subject }) => subject),
    ),
    runningProviders: ['aws'],
  });
  await root.ok('init');
  return root;
}
