import { COMPILED_RULES, providerSchemas, readRuleFiles, type RuleExample } from '@forkless/catalog';
import { patchPackage, type ParamDefinition, type RuleDefinition } from '@forkless/engine';
import { diffLines } from 'diff';

const code = (text: string): string => `\`${text}\``;

function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function defaultOf({ default: value }: ParamDefinition): string {
  if (value === undefined) return 'required';
  return value === null ? 'none' : code(JSON.stringify(value));
}

function targetsOf({ edits }: RuleDefinition): string {
  const targets = edits.flatMap(({ match: { name, dir, ...kinds } }) =>
    Object.entries(kinds).flatMap(([kind, labels]) =>
      [labels].flat().map((label) => {
        if (typeof label !== 'string') return code(kind);
        const param = /params\.(\w+)/.exec(label)?.[1];
        if (param) return `the ${kind}s given in ${code(param)}`;
        if (label === '*') return `every ${kind}`;
        return code(kind === 'resource' ? label : `${kind} "${label}"`);
      }),
    ),
  );
  return [...new Set(targets)].join(', ');
}

/** The engine writes each "after", so that what people read is what the rule does. */
function runExample(definition: RuleDefinition): RuleExample {
  if (!definition.example) throw new Error(`The rule ${definition.id} has no example.`);
  const { hcl: before, params = {} } = definition.example;
  const result = patchPackage({
    files: new Map([['main.tf', { content: Buffer.from(before), executable: false }]]),
    rules: [{ definition, params }],
    schemas: providerSchemas(),
  });
  if (!result.ok) throw new Error(`The example of ${definition.id} fails: ${result.rules[0]?.message}`);
  return { params, before, after: new TextDecoder().decode(result.files.get('main.tf')?.content) };
}

function exampleDiff(example: RuleExample): string[] {
  const lines = diffLines(example.before, example.after).flatMap(({ added, removed, value }) => {
    const mark = added ? '+' : removed ? '-' : ' ';
    return value.split(/(?<=\n)/).map((line) => `${mark}${line}`.trimEnd());
  });
  const params = Object.entries(example.params).map(([name, value]) =>
    code(`${name} = ${JSON.stringify(value)}`),
  );
  return [params.length > 0 ? `With ${params.join(', ')}:` : '', ['```diff', ...lines, '```'].join('\n')];
}

function section(rule: RuleDefinition): string[] {
  const params = Object.entries(rule.params).map(([name, param]) => [
    code(name),
    code(param.type),
    defaultOf(param),
    param.description ?? '',
  ]);
  return [
    `## ${rule.id}`,
    `**${rule.title}.** ${rule.description}`,
    rule.caution ? `**Caution.** ${rule.caution}` : '',
    `Applies to ${targetsOf(rule)}.`,
    rule.aliases ? `Also known as ${rule.aliases.map(code).join(', ')}.` : '',
    params.length > 0 ? table(['Parameter', 'Type', 'Default', 'Meaning'], params) : '',
    ...exampleDiff(runExample(rule)),
  ];
}

export function pages(): Record<string, string> {
  const rules = readRuleFiles();
  const paragraphs = [
    '# Built-in rules',
    '<!-- Generated from libs/catalog/data/rules by `npm run docs`. -->',
    `Forkless ships ${rules.length} rules. Name one in a source's \`add_rules\`, in a Ruleset or in the Baseline; ` +
      'parameters are set in the last two. Each diff below is what the engine does to the example.',
    table(
      ['Rule', 'Purpose'],
      rules.map(({ id, title }) => [`[${code(id)}](#${id})`, title]),
    ),
    ...rules.flatMap(section),
  ];
  const examples = Object.fromEntries(rules.map((rule) => [rule.id, runExample(rule)]));
  return {
    [COMPILED_RULES]: `[\n${rules.map((rule) => JSON.stringify(rule)).join(',\n')}\n]\n`,
    'docs/reference/rules.md': `${paragraphs.filter(Boolean).join('\n\n')}\n`,
    'libs/catalog/data/rule-examples.generated.json': `${JSON.stringify(examples, null, 2)}\n`,
  };
}
