import { parse } from '@forkless/hcl';
import type { ProviderSchemas } from '../model/provider-schemas';
import { actionOf } from '../rules/action';
import { FieldError } from '../rules/field-error';
import { defaultProblems, sampleScope, sentenceOf } from '../rules/check-rule';
import { isSwitchedOn } from '../rules/compile-rule';
import type { PlaceholderScope } from '../rules/placeholders';
import { checkedPaths } from './checked-paths';
import { at, conditionProblems, type FieldProblem, pathProblem, under } from './condition-problems';
import { companionTypes } from './control-params';
import { type ControlDefinition, controlResourceTypes } from './control-definition';
import type { Remedy, RemedyEdit } from './remedy-definition';
import { editedPaths, editedTypes } from './remedy-writes';

/** They run commands, or are Forkless's to write. */
const META = ['count', 'for_each', 'provider', 'lifecycle', 'provisioner', 'connection', 'dynamic'];
const match = { resource: '*' };

export function remedyProblems(
  control: ControlDefinition,
  remedy: Remedy,
  schemas: ProviderSchemas,
): FieldProblem[] {
  const scope = sampleScope(remedy.params);
  return [
    ...defaultProblems(remedy.params),
    ...at(
      ['params', 'elsewhere'],
      'elsewhere' in remedy.params && 'Forkless itself gives this parameter. Choose another name.',
    ),
    ...at(
      ['min_provider'],
      !remedy.min_provider &&
        remedy.edits.some((edit) => edit.older_provider) &&
        'An edit is for an `older_provider`. Say with `min_provider` which version it is older than.',
    ),
    ...remedy.edits.flatMap((edit, index) =>
      under(
        ['edits', index],
        [...placeProblems(control, edit, schemas), ...codeProblems(control, edit, scope)],
      ),
    ),
  ];
}

function placeProblems(
  control: ControlDefinition,
  edit: RemedyEdit,
  schemas: ProviderSchemas,
): FieldProblem[] {
  const types = editedTypes(control, edit);
  const known = [...controlResourceTypes(control), ...checkedPaths(control).map(({ resource }) => resource)];
  const foreign = types.find((type) => !known.includes(type));
  if (foreign)
    return at(
      ['match'],
      `A remedy edits only what its control checks, and their companions. ${foreign} is neither.`,
    );
  const problemOf = (path: string) =>
    META.includes(path.split('.')[0] ?? '')
      ? `A remedy cannot write ${path}.`
      : pathProblem(path, types, schemas);
  const { where, set } = edit;
  return [
    ...editedPaths(edit).flatMap((path) => at([], problemOf(path))),
    ...(where ? under(['where'], conditionProblems(where, types, schemas)) : []),
    ...(set?.keep
      ? under(['set', 'keep'], conditionProblems(set.keep, types, schemas, set.path.split('.').slice(0, -1)))
      : []),
  ];
}

/** Its placeholders and its HCL, tried as a rule's are. */
function codeProblems(control: ControlDefinition, edit: RemedyEdit, scope: PlaceholderScope): FieldProblem[] {
  const { when, unless, set, set_block, add_statement, add_block } = edit;
  const values = [(set ?? add_statement)?.value ?? [], Object.values(set_block?.values ?? {})].flat();
  const list = edit.list_add ?? edit.list_remove;
  try {
    isSwitchedOn({ when, unless }, scope);
    for (const value of values) actionOf({ match, set: { path: 'value', value } }, scope);
    if (list) actionOf({ match, list_add: list }, scope);
    const added = add_block && actionOf({ match, add_block }, scope);
    const code = added?.op === 'add_block' && added.blocks.map((block) => `${block.code}\n`).join('');
    return at(['add_block', 'hcl'], code && companionProblem(code, companionTypes(control)));
  } catch (error) {
    if (!(error instanceof FieldError)) throw error;
    return at([], sentenceOf(error));
  }
}

function companionProblem(code: string, types: readonly string[]): string | undefined {
  const [block, other] = parse(code).body.blocks;
  if (other || block?.type !== 'resource' || !types.includes(block.labels[0] ?? ''))
    return 'A remedy adds one resource, of a type that its control requires as a `companion`.';
  const { attributes, blocks } = block.body;
  const names = [
    ...attributes.map(({ name }) => name),
    ...blocks.map(({ type, labels }) => (type === 'dynamic' ? labels[0] : type)),
  ];
  const meta = META.find((name) => names.includes(name));
  return meta && `A companion holds only its provider's arguments. Take \`${meta}\` out.`;
}
