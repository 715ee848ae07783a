import type { Permission } from '@forkless/model';
import { z } from 'zod';

/**
 * Who may call a route. `token` is any access token, whatever its scopes. `user` is any signed-in person, and
 * `operator` one with the instance-wide role. A permission needs `:org` in the path.
 */
export type Access = 'public' | 'token' | 'user' | 'operator' | Permission;

export interface Route {
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Below `/api/v1`, with `:name` for each parameter. */
  readonly path: string;
  readonly summary: string;
  readonly access: Access;
  readonly query?: z.ZodType;
  readonly body?: z.ZodType;
  /** The body is a file of this media type, which the handler reads as it arrives. It needs `maxBodyBytes`. */
  readonly consumes?: 'application/gzip';
  /** For a body that may be larger than others. It is read only once the caller is admitted. */
  readonly maxBodyBytes?: number;
  /** Absent: the answer is 204, or a file. */
  readonly response?: z.ZodType;
  readonly status?: 201 | 202;
  /** The answer is a file of one of these media types. */
  readonly produces?: readonly string[];
  /** The route honours `If-Match`. */
  readonly conditional?: true;
}

export const defineRoute = <const R extends Route>(route: R): R => route;

type ParamNames<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamNames<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

export type ParamsOf<R extends Route> = Record<ParamNames<R['path']>, string>;
export type QueryOf<R extends Route> = z.output<R['query']>;
export type BodyOf<R extends Route> = R extends { consumes: string }
  ? AsyncIterable<Uint8Array>
  : z.output<R['body']>;
export type ResponseOf<R extends Route> = R['response'] extends z.ZodType
  ? z.output<R['response']>
  : undefined;

export const pageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: z.string().max(200).optional(),
});

export const page = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next_cursor: z.string().nullable() });

/** RFC 9457 problem details. */
export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.number(),
  detail: z.string(),
  errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
});
export type Problem = z.infer<typeof problemSchema>;
