import type { OwnRule } from '@forkless/contracts';

type Match = OwnRule['definition']['edits'][number]['match'];

const NUMBERS_NAMED = 10;

const listed = (globs: string | readonly string[]) => [globs].flat().join(', ');

/** Such as `aws_sqs_queue.this`, or `variable name in modules/queue`. */
export function matchInWords({ name, where, dir, resource, file, ...others }: Match): string {
  const [kind, labels] = Object.entries(others)[0] ?? [];
  const type = resource ?? file ?? (labels === true ? kind : labels && `${kind} ${listed(labels)}`);
  const block = type && listed(type) + (name ? `.${listed(name)}` : '') + (where ? ` with ${where}` : '');
  const folder = dir && listed(dir) !== '.' ? listed(dir) : undefined;
  return [block, folder].filter(Boolean).join(' in ') || "the module's root";
}

export function editNumbers(numbers: readonly number[]): string {
  const more = numbers.length - NUMBERS_NAMED;
  const named = numbers.slice(0, NUMBERS_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
  return `${numbers.length > 1 ? 'edits' : 'edit'} ${named}`;
}
