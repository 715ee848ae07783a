import type { PreviewSources } from '@forkless/contracts';
import { type BuildSpec, isNamespace, moduleId } from '@forkless/model';
import { canonicalJson } from '@forkless/pipeline';
import { formatParameters, idList, parseParameters, PolicyRefusal } from '@forkless/policy';
import { downloadPolicy } from '../policy/download-policy';
import { splitRuleset } from '../protocol/protocol-request';
import type { Trial } from './trial';

type Offer = PreviewSources['url'];

interface Previewed {
  readonly trial: Trial;
  readonly label: string;
  readonly spec: Pick<BuildSpec, 'module' | 'version' | 'host' | 'policy'>;
}

const NO_RULES =
  'The registry form cannot add or leave out rules. Nor can it set a mode or fix. Use the URL form, or a ruleset.';
const TOO_LONG =
  "The namespace and the ruleset's name are together too long for the registry form. Use the URL form.";
const ANOTHER_BUILD = 'No source line downloads what this preview shows.';

const offer = (source: string, reason: string | undefined): Offer =>
  reason === undefined ? { source, reason: null } : { source: null, reason };

export const withheld = (reason: string): PreviewSources => ({
  registry: { source: null, reason },
  url: { source: null, reason },
});

/** Reads a line as its download would. Undefined if that gives the previewed build, and otherwise why not. */
function objectionTo({ trial, label, spec }: Previewed, written: string, query: string): string | undefined {
  const [namespace, ruleset] = splitRuleset(written);
  const module = moduleId({ ...spec.module, namespace });
  try {
    const parameters = parseParameters(new URLSearchParams(query), ruleset);
    const policy = downloadPolicy(trial.live, {
      label,
      module,
      version: spec.version,
      parameters,
      teams: trial.teams ?? [],
    });
    const isSame = module === moduleId(spec.module) && canonicalJson(policy) === canonicalJson(spec.policy);
    return isSame ? undefined : ANOTHER_BUILD;
  } catch (error) {
    if (error instanceof PolicyRefusal) return error.message;
    throw error;
  }
}

function uncarried({ rules, controls = [], params: given = {} }: Trial['request']): string | undefined {
  if (controls.length > 0) return 'A source line cannot add single controls. Add them to the Baseline.';
  const ids = rules.flatMap(({ rule, params = {}, modules, versions }) =>
    modules || versions || Object.keys(params).length > 0 ? rule : [],
  );
  ids.push(...Object.keys(given));
  if (ids.length === 0) return undefined;
  return `A source line carries no parameters. Save ${ids.join(', ')} in a ruleset, and preview that.`;
}

/** A line in each form, kept only if the code that answers downloads gives it the build that is previewed. */
export function offerSources(publicUrl: string, previewed: Previewed): PreviewSources {
  const { trial, label, spec } = previewed;
  const { rules, ruleset = null, disable, mode, fix } = trial.request;
  const module = moduleId(spec.module);
  const namespace = spec.module.namespace.toLowerCase();

  const addRules = idList(rules.map(({ rule }) => rule));
  const parameters = formatParameters({
    version: null,
    addRules,
    ruleset,
    disable: idList(disable),
    mode,
    fix,
  });
  const query = [`version=${encodeURIComponent(spec.version)}`, parameters].filter(Boolean).join('&');
  const objection = objectionTo(previewed, namespace, query);
  if (objection) return withheld(trial.difference ?? uncarried(trial.request) ?? objection);

  const named = ruleset ? `${namespace}--${ruleset}` : namespace;
  return {
    registry: offer(
      `${spec.host}/${moduleId({ ...spec.module, namespace: named })}`,
      isNamespace(named) ? objectionTo(previewed, named, '') && NO_RULES : TOO_LONG,
    ),
    url: { source: `${publicUrl}/_/${label}/${module}?${query}`, reason: null },
  };
}
