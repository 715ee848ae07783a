import type { FrameworkControls, OrganizationPolicy } from './model';
import { isSlip, unknownName } from './nearest';
import { PolicyRefusal } from './refusal';

export const REGISTRY_LABEL = 'registry';

export type Host =
  | { readonly kind: 'registry' | 'organization'; readonly label: string }
  | { readonly kind: 'framework'; readonly label: string; readonly framework: FrameworkControls };

/** What a label means to one organization. Another organization's host is no different from none. */
export function resolveHost({ slug, library }: OrganizationPolicy, label: string): Host {
  if (label === REGISTRY_LABEL) return { kind: 'registry', label };
  if (label === slug) return { kind: 'organization', label };
  const framework = library.frameworks.get(label);
  if (framework?.enabled) return { kind: 'framework', label, framework };
  if (framework) {
    throw new PolicyRefusal(
      'not_allowed',
      `The operator has switched the '${label}' host off. Ask them to switch it on, or use another host.`,
      'framework',
    );
  }
  const labels = [...library.frameworks.values()].filter(({ enabled }) => enabled).map(({ label }) => label);
  if (slug === null)
    throw new PolicyRefusal('invalid_request', unknownName('framework', label, labels), 'framework');
  // Most often it is another organization's host, to which the nearest label is no help.
  const near = [slug, REGISTRY_LABEL, ...labels].filter((known) => isSlip(label, known));
  throw new PolicyRefusal(
    'not_allowed',
    `${unknownName('host', label, near)} This token belongs to organization '${slug}', and an organization's host takes only its own tokens.`,
    'framework',
  );
}

export function isHostUsable({ baseline }: OrganizationPolicy, kind: Host['kind']): boolean {
  return kind === 'organization' || !baseline?.config.own_host_only;
}
