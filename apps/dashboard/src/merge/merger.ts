/** What two people began from, and what each made of it. */
export interface Versions<Value> {
  base: Value;
  mine: Value;
  theirs: Value;
}

export type Side = 'mine' | 'theirs';

/** The side that wins a clash, by the clash's subject. Until one is chosen, mine stands. */
export type Choices = Readonly<Record<string, Side>>;

/** One thing that the other person changed, with each version of it as lines of text. */
export interface Difference extends Versions<string[]> {
  subject: string;
}

export interface Merged<Content> {
  content: Content;
  /** Only the other person changed these. */
  taken: Difference[];
  clashes: Difference[];
}

export type Merge<Content> = (versions: Versions<Content>, merger: Merger) => Content;

const sortedKeys = (_: string, value: unknown) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

export const same = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a, sortedKeys) === JSON.stringify(b, sortedKeys);

export const each = <Value, Part>(
  { base, mine, theirs }: Versions<Value>,
  partOf: (value: Value) => Part,
): Versions<Part> => ({ base: partOf(base), mine: partOf(mine), theirs: partOf(theirs) });

export const all = <Value>({ base, mine, theirs }: Versions<Value>): Value[] => [mine, theirs, base];

/** A three-way merge, which notes what it takes from the other person and what clashes. */
export class Merger {
  readonly taken: Difference[] = [];
  readonly clashes: Difference[] = [];

  constructor(private readonly choices: Choices) {}

  /** A value that is taken whole, from one side. */
  value<Value>(subject: string, versions: Versions<Value>, linesOf: (value: Value) => string[]): Value {
    const { base, mine, theirs } = versions;
    if (same(theirs, base) || same(theirs, mine)) return mine;
    const clash = !same(mine, base);
    (clash ? this.clashes : this.taken).push({ subject, ...each(versions, linesOf) });
    return versions[clash ? (this.choices[subject] ?? 'mine') : 'theirs'];
  }

  /** A list whose items are merged apart, grouped by a key. */
  groups<Item>(
    versions: Versions<Item[]>,
    keyOf: (item: Item) => string,
    mergeGroup: (key: string, group: Versions<Item[]>) => Item[],
  ): Item[] {
    const keys = new Set(all(versions).flat().map(keyOf));
    return [...keys].flatMap((key) =>
      mergeGroup(
        key,
        each(versions, (items) => items.filter((item) => keyOf(item) === key)),
      ),
    );
  }

  /** A set of ids, in which nothing can clash. */
  set(subject: string, versions: Versions<string[]>): string[] {
    return this.groups(
      each(versions, (ids) => [...new Set(ids)]),
      String,
      (id, group) => this.value(`${subject}: ${id}`, group, (ids) => ids),
    );
  }
}

export function runMerge<Content>(
  merge: Merge<Content>,
  versions: Versions<Content>,
  choices: Choices = {},
): Merged<Content> {
  const merger = new Merger(choices);
  return { content: merge(versions, merger), taken: merger.taken, clashes: merger.clashes };
}
