import { createHash } from 'node:crypto';
import type { FastifyReply } from 'fastify';
import { ProblemError } from '../core';

/** The request's `If-Match` header: the tags of what the caller last read. */
export type IfMatch = string | undefined;

export const etagOf = (value: unknown): string =>
  `"${createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16)}"`;

// A compressing proxy marks a tag weak, and a shell eats its quotes.
const bare = (tag: string): string => tag.trim().replace(/^W\//, '').replaceAll('"', '');

/** `current` is undefined when the object does not exist. */
export function assertUnchanged(ifMatch: IfMatch, current: string | undefined, what: string): void {
  if (ifMatch === undefined) return;
  const wanted = ifMatch.split(',').map(bare);
  if (current !== undefined && (wanted.includes('*') || wanted.includes(bare(current)))) return;
  throw new ProblemError(
    412,
    `Someone changed ${what} after you read it, so nothing was written. Read it again, and redo your change.`,
  );
}

/** Sends an object's tag in the header too. */
export function tagged<Item extends { etag: string }>(reply: FastifyReply, item: Item): Item {
  reply.header('etag', item.etag);
  return item;
}
