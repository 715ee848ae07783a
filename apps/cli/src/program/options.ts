import { Option } from 'commander';

export const registryOption = (
  description = "the server (default: the latest login's); the token is FORKLESS_TOKEN or that login's",
): Option => new Option('--registry <url>', description).env('FORKLESS_REGISTRY');

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Ids, comma-separated or repeated. Spaces, letter case and duplicates don't matter. */
export function idList(value: string, earlier: string[] = []): string[] {
  return [...new Set([...earlier, ...value.toLowerCase().split(/[\s,]+/)])].filter(Boolean);
}

export const rulesOption = (): Option =>
  new Option('--rules <ids>', 'rule ids, comma-separated').argParser(idList);

export const paramOption = (): Option =>
  new Option(
    '--param <id.name=value>',
    "a rule's or control's parameter; a list is comma-separated or JSON (repeatable)",
  ).argParser(repeated);

export const controlOption = (): Option =>
  new Option('--control <id>', 'a single control (repeatable)').argParser(idList);

export const modeOption = (): Option =>
  new Option('--mode <mode>', 'whether a control that is violated stops the plan, or only warns').choices([
    'warn',
    'block',
  ]);

export const fixOption = (): Option => new Option('--fix', "write the controls' remedies into the module");
