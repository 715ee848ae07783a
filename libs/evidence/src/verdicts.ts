import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import {
  type CheckedResource,
  type CheckUpload,
  type VerdictStatus,
  verdictStatuses,
} from '@forkless/contracts';

/** What a run found, or what stands for a workspace. */
export type Verdicts = Pick<CheckUpload, 'controls' | 'resources'>;

export const verdictsOn = (resource: CheckedResource): [control: string, status: VerdictStatus][] =>
  verdictStatuses.flatMap((status) => resource[status].map((id): [string, VerdictStatus] => [id, status]));

/** Of the controls that are kept, and in one order, so that equal verdicts have one digest. */
export function normalized(
  { controls, resources }: Verdicts,
  keeps: (control: string) => boolean = () => true,
): Verdicts {
  const sorted = (ids: string[] = []) => (ids.length > 0 ? [...new Set(ids)].filter(keeps).sort() : ids);
  return {
    controls: sorted(controls),
    resources: resources
      .map(({ address, module, served, pass, fail, unknown, waived, unfixable }) => ({
        address,
        module,
        served,
        pass: sorted(pass),
        fail: sorted(fail),
        unknown: sorted(unknown),
        waived: sorted(waived),
        unfixable: sorted(unfixable),
      }))
      .filter((resource) => verdictStatuses.some((status) => resource[status].length > 0))
      .sort((a, b) => (a.address < b.address ? -1 : 1)),
  };
}

const worseOf = (a: VerdictStatus, b: VerdictStatus): VerdictStatus =>
  verdictStatuses.indexOf(a) < verdictStatuses.indexOf(b) ? a : b;

/**
 * What stands after an incomplete run. It can only make a verdict worse: what it lacks stays, and what only it
 * has is at best unknown. So several such runs give the same in any order.
 */
export function worsened(standing: Verdicts | undefined, run: Verdicts): Verdicts {
  const resources = new Map(standing?.resources.map((resource) => [resource.address, resource]));
  for (const resource of run.resources) {
    const before = resources.get(resource.address);
    const statuses = new Map(before && verdictsOn(before));
    for (const [id, status] of verdictsOn(resource))
      statuses.set(id, worseOf(status, statuses.get(id) ?? 'unknown'));
    const unfixable = [...(before?.unfixable ?? []), ...(resource.unfixable ?? [])];
    const after: CheckedResource = { ...resource, unfixable, pass: [], fail: [], unknown: [], waived: [] };
    for (const [id, status] of statuses) after[status].push(id);
    resources.set(resource.address, after);
  }
  const judged = new Set(run.controls);
  const controls = (standing ?? run).controls.filter((id) => judged.has(id));
  return normalized({ controls, resources: [...resources.values()] });
}

export interface Packed {
  readonly digest: string;
  /** Compressing is left until they are known to be new. */
  bytes(): Promise<Uint8Array<ArrayBuffer>>;
}

export function pack(verdicts: Verdicts): Packed {
  const text = JSON.stringify(verdicts);
  let bytes: Promise<Uint8Array<ArrayBuffer>> | undefined;
  return {
    digest: createHash('sha256').update(text).digest('base64url'),
    bytes: () => (bytes ??= promisify(gzip)(text)),
  };
}

export const unpack = async (bytes: Uint8Array): Promise<Verdicts> =>
  JSON.parse((await promisify(gunzip)(bytes)).toString()) as Verdicts;
