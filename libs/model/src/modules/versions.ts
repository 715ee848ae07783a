import { shortVersion } from '@forkless/module-source';
import { Refusal, shown } from '../refusal';
import { compare, compareWithBuild, isPrerelease, parseVersion, type Version } from './version-order';

const MAX_CONSTRAINT_LENGTH = 256;
const CLAUSE = /^(=|!=|>=|<=|>|<|~>)?\s*v?(\d+(?:\.\d+){0,2})(-[0-9A-Za-z.-]+)?(?:\+[0-9A-Za-z.-]+)?$/;

interface Clause {
  readonly operator: string;
  readonly version: Version;
  /** The numbers that were written: `~> 1.2` and `~> 1.2.0` differ. */
  readonly written: readonly number[];
}

/** One release as we name it, without a leading `v`. Undefined for a range or anything else. */
export function exactVersion(text: string): string | undefined {
  const version = text.trim().replace(/^v/i, '');
  return /^\d\S*$/.test(version) && parseVersion(version) ? version : undefined;
}

/** The release that a person means: as in Terraform, `1.4` is 1.4.0 and no range. */
export const namedVersion = (text: string): string | undefined =>
  exactVersion(text) ?? shortVersion(text.trim());

const parseAll = (versions: Iterable<string>): Version[] =>
  [...versions].map(parseVersion).filter((version) => version !== undefined);

const newestOf = (versions: readonly Version[]): string | undefined =>
  versions.reduce<Version | undefined>(
    (best, next) => (best && compareWithBuild(best, next) >= 0 ? best : next),
    undefined,
  )?.text;

/** Newest first. */
export const sortVersions = (versions: Iterable<string>): string[] =>
  parseAll(new Set(versions))
    .sort((a, b) => compareWithBuild(b, a))
    .map(({ text }) => text);

function parseClause(text: string): Clause | undefined {
  const [, operator = '=', numbers, suffix = ''] = CLAUSE.exec(text.trim()) ?? [];
  if (numbers === undefined) return undefined;
  const written = numbers.split('.').map(Number);
  const version = parseVersion([...written, 0, 0].slice(0, 3).join('.') + suffix);
  return version && { operator, version, written };
}

function parseConstraint(text: string): Clause[] | undefined {
  if (text.length > MAX_CONSTRAINT_LENGTH) return undefined;
  const clauses = text.split(',').map(parseClause);
  return clauses.every((clause) => clause !== undefined) ? clauses : undefined;
}

export const isConstraint = (text: string): boolean => parseConstraint(text) !== undefined;

function holds(version: Version, { operator, version: bound, written }: Clause): boolean {
  const order = compare(version, bound);
  if (operator === '~>') {
    const { major, minor } = bound;
    return (
      order >= 0 &&
      (written.length < 2 || version.major === major) &&
      (written.length < 3 || version.minor === minor)
    );
  }
  if (operator === '!=') return order !== 0;
  return operator.includes(order === 0 ? '=' : order > 0 ? '>' : '<');
}

/** By Terraform's rules: commas mean "and", and only an exact version selects a pre-release. */
function admittedBy(constraint: string): (version: Version) => boolean {
  const clauses = parseConstraint(constraint);
  if (!clauses) return () => false;
  const isExact = clauses.some(({ operator }) => operator === '=');
  return (version) =>
    (isExact || !isPrerelease(version)) && clauses.every((clause) => holds(version, clause));
}

/** Those that satisfy any of the constraints, in their order. */
export function matchingVersions(versions: readonly string[], constraints: readonly string[]): string[] {
  const tests = constraints.map(admittedBy);
  return parseAll(versions)
    .filter((version) => tests.some((admits) => admits(version)))
    .map(({ text }) => text);
}

export const satisfies = (version: string, constraint: string): boolean =>
  matchingVersions([version], [constraint]).length > 0;

const releaseOf = ({ major, minor, patch }: Version): Version => ({
  text: `${major}.${minor}.${patch}`,
  major,
  minor,
  patch,
  full: null,
});

const isWithin = (version: Version, clauses: readonly Clause[]): boolean =>
  clauses.every((clause) => holds(isPrerelease(clause.version) ? version : releaseOf(version), clause));

/**
 * For a constraint that scopes policy, and selects nothing. A pre-release counts as its release, unless the clause
 * names a pre-release too: by Terraform's rules it would fit no range, and so escape the policy.
 */
export function inRange(version: string, constraint: string): boolean {
  const [parsed, clauses] = [parseVersion(version), parseConstraint(constraint)];
  return parsed !== undefined && clauses !== undefined && isWithin(parsed, clauses);
}

/** Whether any version could be `inRange` of all of them. The least such version is at a bound, or next above one. */
export function rangesMeet(...constraints: readonly string[]): boolean {
  const clauses = constraints.flatMap((constraint) => parseConstraint(constraint) ?? []);
  const candidates = clauses.flatMap(({ version: { text, major, minor, patch } }) => [
    text,
    `${text}.0`,
    `${major}.${minor}.${patch}-0`,
    `${major}.${minor}.${patch + 1}-0`,
  ]);
  return parseAll(['0.0.0-0', ...candidates]).some((version) => isWithin(version, clauses));
}

const newestStable = (versions: readonly Version[]): string | undefined =>
  newestOf(versions.filter((version) => !isPrerelease(version)));

export const latestStable = (versions: readonly string[]): string | undefined =>
  newestStable(parseAll(versions));

export const newestMatching = (versions: readonly string[], constraint: string | null): string | undefined =>
  constraint === null ? latestStable(versions) : newestOf(parseAll(versions).filter(admittedBy(constraint)));

/** For a version or constraint that selects none of `versions`; null asked for the latest stable one. */
export function unknownVersion(module: string, wanted: string | null, versions: readonly string[]): Refusal {
  const sorted = parseAll(versions).sort((a, b) => compareWithBuild(b, a));
  const [newest] = sorted;
  if (newest === undefined) {
    return new Refusal('unknown_version', `${module} has no releases. Tag one upstream, such as v1.0.0.`);
  }
  if (wanted === null) {
    return new Refusal(
      'unknown_version',
      `${module} has only pre-releases. Name one, such as ${newest.text}.`,
    );
  }
  const target = parseConstraint(wanted)?.[0]?.version ?? newest;
  const nearest = sorted.find((version) => compare(version, target) <= 0) ?? sorted.at(-1);
  return new Refusal(
    'unknown_version',
    `${module} has no version ${exactVersion(wanted) ?? shown(wanted)}. The nearest is ${nearest?.text}, and the latest is ${newestStable(sorted) ?? newest.text}.`,
  );
}
