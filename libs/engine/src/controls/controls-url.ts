import type { PatchRequest } from '../model/patch';

export const controlsUrlOf = (id: string, { controlsUrl, otherUrls }: Pick<PatchRequest, 'controlsUrl' | 'otherUrls'>) =>
  otherUrls?.has(id) ? otherUrls.get(id) : controlsUrl;
