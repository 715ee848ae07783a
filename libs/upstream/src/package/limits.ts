import { Refusal } from '@forkless/model';

const MB = 1024 * 1024;

export const packageLimits = {
  packedBytes: { max: 32 * MB, text: '32 MB packed' },
  unpackedBytes: { max: 32 * MB, text: '32 MB unpacked' },
  fileBytes: { max: 16 * MB, text: '16 MB for one file' },
  files: { max: 10_000, text: '10,000 files' },
  pathDepth: { max: 32, text: '32 nested folders' },
  pathLength: { max: 1024, text: '1,024 characters in a path' },
  answerBytes: { max: 8 * MB, text: '8 MB for a list of versions' },
} as const;

export interface Limit {
  readonly max: number;
  readonly text: string;
}

export const overLimit = (limit: Limit, subject = 'The module'): Refusal =>
  new Refusal(
    'limit_exceeded',
    `${subject} is over the limit of ${limit.text}. Use a smaller version of the module, or split it.`,
  );
