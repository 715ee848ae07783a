import { setImmediate } from 'node:timers/promises';
import type { PolicyPush } from '@forkless/contracts';
import { invalid, ProblemError, refuseUnstorableText } from '../core';
import { type Definition, OWN_CONTROL, OWN_RULE, type OwnKind } from '../own-rules/own-kinds';
import { parseText, type Reading } from '../own-rules/read-definition';

export const OWN_KINDS: Record<'rule' | 'control', OwnKind<Definition>> = {
  rule: OWN_RULE,
  control: OWN_CONTROL,
};

export interface ParsedPush extends Pick<PolicyPush, 'baseline' | 'rulesets' | 'delete'> {
  readonly definitions: readonly {
    readonly kind: 'rule' | 'control';
    readonly id: string;
    readonly yaml: string;
    readonly parsed: Reading<Definition>;
  }[];
}

/** Runs before the transaction, since a large rule takes seconds. Other requests get a turn between two texts. */
export async function parsePush({ rules, controls, ...rest }: PolicyPush): Promise<ParsedPush> {
  const texts = [
    ...rules.map((text) => ({ ...text, kind: 'rule' as const })),
    ...controls.map((text) => ({ ...text, kind: 'control' as const })),
  ];
  refuseRepeats([...texts, ...rest.rulesets.map(({ id }) => ({ kind: 'ruleset', id })), ...rest.delete]);
  const definitions = [];
  for (const text of texts) {
    definitions.push({ ...text, parsed: storable(parseText(OWN_KINDS[text.kind], text.yaml, text.id)) });
    await setImmediate();
  }
  return { ...rest, definitions };
}

function refuseRepeats(items: readonly { kind: string; id: string }[]): void {
  const names = items.map(({ kind, id }) => `${kind} '${id}'`);
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated) throw invalid('body', `names the ${repeated} twice`);
}

/** YAML can spell a NUL as an escape, which the check of the body does not see. */
function storable(reading: Reading<Definition>): Reading<Definition> {
  try {
    refuseUnstorableText(reading.definition);
    return reading;
  } catch (error) {
    if (!(error instanceof ProblemError && error.extra.errors)) throw error;
    return {
      definition: null,
      errors: error.extra.errors.map((fault) => ({ ...fault, line: 1, column: 1 })),
    };
  }
}
