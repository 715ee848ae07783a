import { createInterface } from 'node:readline/promises';

export const isInteractive = (): boolean => process.stdin.isTTY && process.stdout.isTTY;

export async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return /^y(es)?$/i.test((await terminal.question(`${question} [y/N] `)).trim());
  } finally {
    terminal.close();
  }
}
