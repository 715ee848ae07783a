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

/** The median of what each side reports. They take turns, so that the machine's drift falls on both alike. */
export async function sideBySide(
  rounds: number,
  ours: () => Promise<number>,
  theirs: () => Promise<number>,
  warmUps = 3,
): Promise<[number, number]> {
  const pairs: [number, number][] = [];
  for (let round = -warmUps; round < rounds; round++) {
    const pair: [number, number] = [await ours(), await theirs()];
    if (round >= 0) pairs.push(pair);
  }
  return [
    percentile(
      pairs.map(([first]) => first),
      0.5,
    ),
    percentile(
      pairs.map(([, second]) => second),
      0.5,
    ),
  ];
}

export const ms = (value: number): string => `${value.toFixed(1)} ms`;

export function formatRow({ work, ours, against, theirs, ratio, goal }: Row): string {
  const [wanted, holds] =
    'atMost' in goal
      ? [`at most ${goal.atMost}`, ratio <= goal.atMost]
      : [`at least ${goal.atLeast}`, ratio >= goal.atLeast];
  return `| ${work} | ${ours} | ${against} | ${theirs} | ${ratio.toFixed(2)} | ${wanted}${holds ? '' : ' (missed)'} |`;
}
