import compareBuild from 'semver/functions/compare-build.js';
import compare from 'semver/functions/compare.js';
import prerelease from 'semver/functions/prerelease.js';
import valid from 'semver/functions/valid.js';
import { Refusal, shown } from '../refusal';

const MAX_CONSTRAINT_LENGTH = 256;
const CLAUSE = /^(=|!=|>=|<=|>|<|~>)?\s*v?(\d+(?:\.\d+){0,2})(-[0-9A-Za-z.-]+)?(?:\+[0-9A-Za-z.-]+)?$/;

interface Clause {
  readonly operator: string;
  readonly version: string;
  /** The numbers that were written: `~> 1.2` and `~> 1.2.0` differ. */
  readonly written: readonly number[];
}

/** One release as we name it, without a leading `v`. Undefined for a range or anything else. */
export function exactVersion(text: string): string | undefined {
  const version = text.trim().replace(/^v/i, '');
  return /^\d\S*$/.test(version) && valid(version) ? version : undefined;
}

/** Newest first. */
export const sortVersions = (versions: Iterable<string>): string[] =>
  [...new Set(versions)].sort((a, b) => compareBuild(b, a));

function parseClause(text: string): Clause | undefined {
  const [, operator = '=', numbers, suffix = ''] = CLAUSE.exec(text.trim()) ?? [];
  if (numbers === undefined) return undefined;
  const written = numbers.split('.').map(Number);
  const version = [...written, 0, 0].slice(0, 3).join('.') + suffix;
  return valid(version) ? { operator, version, written } : undefined;
}

function parseConstraint(text: string): Clause[] | undefined {
  if (text.length > MAX_CONSTRAINT_LENGTH) return undefined;
  const clauses = text.split(',').map(parseClause);
  return clauses.every((clause) => clause !== undefined) ? clauses : undefined;
}

export const isConstraint = (text: string): boolean => parseConstraint(text) !== undefined;

function holds(version: string, { operator, version: bound, written }: Clause): boolean {
  const order = compare(version, bound);
  if (operator === '~>') {
    const numbers = version.split('.').map((part) => parseInt(part, 10));
    return order >= 0 && written.slice(0, -1).every((number, index) => numbers[index] === number);
  }
  if (operator === '!=') return order !== 0;
  return operator.includes(order === 0 ? '=' : order > 0 ? '>' : '<');
}

/** By Terraform's rules: commas mean "and", and only an exact version selects a pre-release. */
export function satisfies(version: string, constraint: string): boolean {
  const clauses = parseConstraint(constraint);
  if (!clauses || !valid(version)) return false;
  if (prerelease(version) && !clauses.some(({ operator }) => operator === '=')) return false;
  return clauses.every((clause) => holds(version, clause));
}

export const latestStable = (versions: readonly string[]): string | undefined =>
  sortVersions(versions).find((version) => !prerelease(version));

export const newestMatching = (versions: readonly string[], constraint: string | null): string | undefined =>
  constraint === null
    ? latestStable(versions)
    : sortVersions(versions).find((version) => satisfies(version, constraint));

/** For a version or constraint that selects none of `versions`; null asked for the latest stable one. */
export function unknownVersion(module: string, wanted: string | null, versions: readonly string[]): Refusal {
  const sorted = sortVersions(versions);
  const [newest] = sorted;
  if (newest === undefined) {
    return new Refusal('unknown_version', `${module} has no releases. Tag one upstream, such as v1.0.0.`);
  }
  if (wanted === null) {
    return new Refusal('unknown_version', `${module} has only pre-releases. Name one, such as ${newest}.`);
  }
  const target = parseConstraint(wanted)?.[0]?.version ?? newest;
  const nearest = sorted.find((version) => compare(version, target) <= 0) ?? sorted.at(-1);
  return new Refusal(
    'unknown_version',
    `${module} has no version ${exactVersion(wanted) ?? shown(wanted)}. The nearest is ${nearest}, and the latest is ${latestStable(sorted) ?? newest}.`,
  );
}
