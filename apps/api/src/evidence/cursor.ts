import type { z } from 'zod';
import { invalid, refuseUnstorableText } from '../core';

export const toCursor = (position: unknown): string =>
  Buffer.from(JSON.stringify(position)).toString('base64url');

export function fromCursor<Position>(
  schema: z.ZodType<Position>,
  cursor: string | undefined,
): Position | undefined {
  if (!cursor) return undefined;
  try {
    const position: unknown = JSON.parse(Buffer.from(cursor, 'base64url').toString());
    refuseUnstorableText(position);
    return schema.parse(position);
  } catch {
    throw invalid('cursor', 'must be the next_cursor of an earlier page');
  }
}
