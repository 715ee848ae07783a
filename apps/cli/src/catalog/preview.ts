import { setTimeout as sleep } from 'node:timers/promises';
import {
  getOrgPreview,
  getPreview,
  type Preview,
  type PreviewResult,
  type PreviewSources,
  type StartedPreview,
  startOrgPreview,
  startPreview,
} from '@forkless/contracts';
import type { ControlDefinition } from '@forkless/engine';
import { moduleCall, type RuleEntry } from '@forkless/model';
import { connect, type Connection, identify, type ServerOptions } from '../api/connection';
import { CliError, UsageError } from '../errors';
import { readText } from '../files/text-file';
import type { Result } from '../program/result';
import { colorDiff } from '../terminal/diff';
import { withSpinner } from '../terminal/spinner';
import { plainText } from '../terminal/style';
import { count, lines } from '../terminal/text';
import { type ControlOptions, paramsOfControls } from './control-options';
import { modeLines, outcomeLines, warningLine } from './outcomes-text';
import { readParams } from './rule-params';
import { serverControls, serverRules } from './server-rules';

const WAIT_MINUTES = 10;

export interface PreviewOptions extends ServerOptions, ControlOptions {
  readonly version?: string;
  readonly rules?: string[];
  readonly param?: string[];
  readonly ruleFile?: string;
  readonly controlFile?: string;
  readonly framework?: string;
  readonly disable?: string[];
  readonly baseline?: 'enforced' | 'draft' | 'none';
  readonly ruleset?: string;
}

export async function preview(target: string, options: PreviewOptions): Promise<Result> {
  const [module = '', version = options.version] = target.split('@');
  const {
    framework,
    disable,
    baseline,
    ruleset,
    ruleFile,
    controlFile,
    control: controls,
    mode,
    fix,
  } = options;
  const hasFile = Boolean(ruleFile ?? controlFile);
  if (!(options.rules?.length || controls?.length || framework || baseline || ruleset || hasFile)) {
    throw new UsageError(
      'Say what to preview: --rules, --rule-file, --framework, --control, --control-file, --ruleset or --baseline.',
    );
  }
  const control = controlFile
    ? (await import('@forkless/catalog')).parseControlFile(readText(controlFile), controlFile)
    : undefined;
  const connection = connect(options);
  const { api } = connection;
  const org = await organizationOf(
    connection,
    Boolean((baseline && baseline !== 'none') || ruleset || hasFile),
  );
  const body = {
    module,
    version,
    framework,
    disable,
    controls,
    mode,
    fix,
    ...(await withParams(connection, org, options, control)),
  };

  const {
    result,
    error,
    sources,
    version_notes: notes = [],
  } = await withSpinner(`Previewing ${plainText(target)}`, async () => {
    if (!org) return finished(await api(startPreview, { body }), (id) => api(getPreview, { params: { id } }));
    // A file is tried alone, since the Baseline may hold what it defines as it was when Enforced.
    const own = {
      baseline: baseline ?? (hasFile ? 'none' : 'enforced'),
      ruleset,
      rule_yaml: ruleFile && readText(ruleFile),
      // As it was read, since its id may come from the file's name.
      control_yaml: control && JSON.stringify(control),
    };
    const started = await api(startOrgPreview, { params: { org }, body: { ...body, ...own } });
    return finished(started, (id) => api(getOrgPreview, { params: { org, id } }));
  });
  if (!result) throw new CliError(error ?? 'The preview failed. Try again.');

  const cautions = Object.entries(result.outcomes).flatMap(([id, { outcome, caution }]) =>
    outcome === 'enforced' && caution ? [`${id}: ${caution}`] : [],
  );
  return {
    json: { ...result, sources: result.servable ? sources : null, version_notes: notes },
    text: lines(
      ...result.files.map(({ unified }) => colorDiff(unified)),
      `${result.module} ${result.version}: ${count(result.files.length, 'file')} changed.`,
      ...outcomeLines(result.outcomes, result.controls),
      ...modeLines(result.files),
      ...[...notes, ...cautions, ...result.warnings].map(warningLine),
      !result.servable && `A download would be refused. ${plainText(result.error ?? '')}`,
      Object.values(result.outcomes).some(({ outcome }) => outcome === 'not_configured') &&
        'Here, give a parameter with --param RULE.NAME=VALUE.',
      result.servable && `\n${plainText(sourceText(result, sources, Boolean(org)))}`,
    ),
    failed: !result.servable,
  };
}

function sourceText(
  { module, version }: PreviewResult,
  { registry, url }: PreviewSources,
  ofOrganization: boolean,
): string {
  if (!url.source) return url.reason ?? '';
  const call = moduleCall(
    registry.source ? { module, version, source: registry.source } : { module, source: url.source },
  );
  const caveat = ofOrganization ? '' : ", plus the Enforced Baseline of your token's organization";
  return `This call downloads the diff above${caveat}:\n${call.trimEnd()}`;
}

/** Undefined for the public preview, which a download-only token uses too. */
async function organizationOf(connection: Connection, required: boolean): Promise<string | undefined> {
  if (!connection.token && !required) return undefined;
  const { org, scopes } = await identify(connection);
  return required || scopes.includes('read') ? org : undefined;
}

/** The rules with their parameters, and the controls' parameters. */
async function withParams(
  { api }: Connection,
  org: string | undefined,
  options: PreviewOptions,
  control: ControlDefinition | undefined,
): Promise<{ rules: RuleEntry[]; params?: Record<string, Record<string, unknown>> }> {
  const { rules: ids = [], param = [], ruleFile } = options;
  const fromFile = ruleFile
    ? [(await import('@forkless/catalog')).parseRuleFile(readText(ruleFile), ruleFile)]
    : [];
  if (param.length === 0) return { rules: ids.map((rule) => ({ rule })) };

  const known = [...fromFile, ...(await serverRules(api, org))];
  const chosen = ids.map(
    (name) =>
      known.find(({ id, aliases = [] }) => [id, ...aliases].includes(name)) ?? { id: name, params: {} },
  );
  const rules = [...new Set([...chosen, ...fromFile])];
  // Only the server knows which controls the preview has, so a control's parameter needs the control's id.
  const isNamed = ({ id }: { id: string }) =>
    param.some((text) => text.trim().toLowerCase().startsWith(`${id}.`));
  const unsaved = control ? [(await import('@forkless/catalog')).controlSummary(control)] : [];
  const saved = (await serverControls(api, org)).filter(({ id }) => id !== unsaved[0]?.id);
  const controls = [
    ...unsaved,
    ...saved.filter((other) => isNamed(other) || options.control?.includes(other.id)),
  ];
  const params = readParams(param, rules, controls);
  return {
    rules: rules.map(({ id }) => ({ rule: id, params: params.get(id) })),
    params: controls.length > 0 ? paramsOfControls(params, controls) : undefined,
  };
}

async function finished(
  started: StartedPreview,
  poll: (id: string) => Promise<Preview>,
): Promise<StartedPreview> {
  const deadline = Date.now() + WAIT_MINUTES * 60_000;
  let state = started;
  for (let pause = 50; state.status === 'running'; pause = Math.min(pause * 1.5, 1000)) {
    if (Date.now() > deadline) {
      throw new CliError(
        `The preview is still ${state.stage} after ${WAIT_MINUTES} minutes. Check that a worker runs.`,
      );
    }
    await sleep(pause);
    state = { ...started, ...(await poll(state.id)) };
  }
  return state;
}
