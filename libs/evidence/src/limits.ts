import { uploadLimits, verdictStatuses } from '@forkless/contracts';
import type { Verdicts } from './verdicts';

export class EvidenceLimitError extends Error {
  override readonly name = 'EvidenceLimitError';

  constructor(subject: string, max: number, of: string, cure: string) {
    super(`${subject} past the limit of ${max.toLocaleString('en-US')} ${of}. ${cure}`);
  }
}

export function assertFits({ resources }: Verdicts, subject: string, cure: string): void {
  let [verdicts, characters] = [0, 0];
  for (const resource of resources) {
    const count = verdictStatuses.reduce((sum, status) => sum + resource[status].length, 0);
    verdicts += count;
    characters += count * resource.address.length;
  }
  const sizes = [
    [resources.length, uploadLimits.resources, 'resources'],
    [verdicts, uploadLimits.verdicts, 'verdicts'],
    [characters, uploadLimits.addressCharacters, 'characters of addresses, counted once for each verdict'],
  ] as const;
  for (const [size, max, of] of sizes) if (size > max) throw new EvidenceLimitError(subject, max, of, cure);
}
