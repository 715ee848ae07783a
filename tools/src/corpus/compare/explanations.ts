import type { Verdicts } from './verdicts';
export function explanationOf(_: Verdicts): { kind: string } | undefined { return undefined; }
