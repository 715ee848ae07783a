import { PlanError } from '../plan';

export type JsonObject = Readonly<Record<string, unknown>>;

export const isJsonObject = (json: unknown): json is JsonObject =>
  typeof json === 'object' && json !== null && !Array.isArray(json);

export const isJsonList = (json: unknown): json is readonly unknown[] => Array.isArray(json);

/** A member by a name that a user chose, which may be `constructor`. */
export const own = (json: unknown, name: string): unknown =>
  isJsonObject(json) && Object.hasOwn(json, name) ? json[name] : undefined;

export const SHOW_COMMAND = '`terraform show -json PLANFILE > plan.json`';

export function malformed(place: string, wanted: string): never {
  throw new PlanError(`The plan is damaged: ${place} is not ${wanted}. Write it again with ${SHOW_COMMAND}.`);
}

/** The clients leave out what is empty, so an absent member is an empty one. */
export function objectAt(json: unknown, place: string): JsonObject {
  return isJsonObject(json) ? json : json === undefined || json === null ? {} : malformed(place, 'an object');
}

export function listAt(json: unknown, place: string): readonly unknown[] {
  return isJsonList(json) ? json : json === undefined || json === null ? [] : malformed(place, 'a list');
}

export const textAt = (json: unknown, place: string): string =>
  typeof json === 'string' ? json : malformed(place, 'text');
