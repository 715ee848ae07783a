import { builtInRules, findBuiltInRule, ruleExample } from '@forkless/catalog';
import type { CatalogRule } from '@forkless/contracts';
import type { RuleDefinition } from '@forkless/engine';
import { matchesRule, ruleResourceTypes } from '@forkless/model';
import type { ServerOptions } from '../api/connection';
import type { Result } from '../program/result';
import { colorDiff } from '../terminal/diff';
import { colors, plainText } from '../terminal/style';
import { columns, lines } from '../terminal/text';
import { paramsText } from './params-text';

export interface RulesOptions extends ServerOptions {
  readonly own?: boolean;
}

type Rule = CatalogRule & { own: boolean };

/** One rule by its id or alias, else those that hold every word. */
export async function rules(words: readonly string[], options: RulesOptions): Promise<Result> {
  const query = words.join(' ').trim().toLowerCase();
  const all = options.registry || options.own ? await fromServer(options) : installed(query);
  const named = all.find(({ id, aliases }) => [id, ...aliases].includes(query));
  if (named) return describe(named);

  const found = all.filter((rule) => matchesRule(query, rule));
  if (found.length === 0) {
    throw (await import('./known-rules')).unknownId(
      'rule',
      query,
      all.map(({ id }) => id),
    );
  }
  const rows = found.map(({ id, title, own }) => [
    colors().bold(id),
    plainText(own ? `${title} (your own)` : title),
  ]);
  return { json: { items: found }, text: lines(...columns(rows)) };
}

function installed(query: string): Rule[] {
  const named = query && findBuiltInRule(query);
  const present = (rule: RuleDefinition): Rule => {
    const { id, title, description, caution = null, aliases = [], params } = rule;
    return {
      id,
      title,
      description,
      caution,
      aliases,
      resource_types: ruleResourceTypes(rule),
      params,
      own: false,
    };
  };
  return (named ? [named] : [...builtInRules().values()]).map(present);
}

async function fromServer(options: RulesOptions): Promise<Rule[]> {
  const { catalogOwner, serverRules } = await import('./server-rules');
  return serverRules(...(await catalogOwner(options)));
}

async function describe(rule: Rule): Promise<Result> {
  const { bold, yellow } = colors();
  const example = rule.own ? undefined : ruleExample(rule.id);
  const diff =
    example &&
    (await import('../files/unified-diff')).unifiedDiff(['before', example.before], ['after', example.after]);
  return {
    json: { ...rule, example: example ?? null },
    text: lines(
      `${bold(rule.id)}: ${plainText(rule.title)}\n`,
      plainText(rule.description.trim()),
      rule.caution && `\n${yellow('Caution:')} ${plainText(rule.caution.trim())}`,
      rule.aliases.length > 0 && `\nAlso known as ${rule.aliases.join(', ')}.`,
      paramsText(rule.params),
      diff && `\n${colorDiff(diff)}`,
    ),
  };
}
