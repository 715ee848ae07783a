import type { BuildSpec } from '@forkless/model';
import type { Settings } from '@forkless/settings';

export const hostnameOf = ({ domain }: Settings, label: string): string => `${label}.${domain}`;

/** Downloads, previews and impact reports all ask through this, so that they share their builds. */
export function buildSpec(
  settings: Settings,
  { label, ...spec }: Omit<BuildSpec, 'host' | 'controlsUrl'> & { readonly label: string },
): BuildSpec {
  return { ...spec, host: hostnameOf(settings, label), controlsUrl: `${settings.dashboardUrl}/controls` };
}
