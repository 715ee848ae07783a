export interface Row {
  readonly work: string;
  readonly ours: string;
  readonly against: string;
  readonly theirs: string;
  readonly ratio: number;
  readonly goal: { readonly atMost: number } | { readonly atLeast: number };
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? NaN;
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

type Side = () => Promise<number>;

/** The median of what each side reports. They take turns, so that the machine's drift falls on all alike. */
export async function inTurn(rounds: number, sides: readonly Side[], warmUps: number): Promise<number[]> {
  const results = sides.map((): number[] => []);
  for (let round = -warmUps; round < rounds; round++) {
    for (const [index, side] of sides.entries()) {
      const result = await side();
      if (round >= 0) results[index]?.push(result);
    }
  }
  return results.map((values) => percentile(values, 0.5));
}

export async function sideBySide(
  rounds: number,
  ours: Side,
  theirs: Side,
  warmUps = 3,
): Promise<[number, number]> {
  const [first = NaN, second = NaN] = await inTurn(rounds, [ours, theirs], warmUps);
  return [first, second];
}

export const ms = (value: number): string => `${value.toFixed(1)} ms`;

/** A read of ten times the data may take at most 1.5 times as long. */
export async function growthRow(work: string, against: string, large: Side, small: Side): Promise<Row> {
  const [ours, theirs] = await sideBySide(200, large, small, 20);
  return { work, ours: ms(ours), against, theirs: ms(theirs), ratio: ours / theirs, goal: { atMost: 1.5 } };
}

export function formatRow({ work, ours, against, theirs, ratio, goal }: Row): string {
  const [wanted, holds] =
    'atMost' in goal
      ? [`at most ${goal.atMost}`, ratio <= goal.atMost]
      : [`at least ${goal.atLeast}`, ratio >= goal.atLeast];
  return `| ${work} | ${ours} | ${against} | ${theirs} | ${ratio.toFixed(2)} | ${wanted}${holds ? '' : ' (missed)'} |`;
}
