import type { Condition, Grant } from '@forkless/engine';
import { admitsAnyOwner, coversAllResources } from './aws-arns';

/** The keys that say who the caller is, or where it calls from. A stranger can give any other key its value. */
const PINNING_KEYS = [
  'aws:(Principal|Source|Vpce)(Account|Arn|OrgID|OrgPaths)',
  'aws:(SourceOwner|SourceVpc|SourceVpcArn|SourceVpce|userid)',
  '(kms:CallerAccount|s3:DataAccessPoint(Account|Arn))',
  'aws:PrincipalServiceName',
];

const has = (path: string): Condition => ({ path, min_items: 1 });
const keyIs = (pattern: string): Condition => ({ path: 'variable', matches: `(?i)^${pattern}$` });

/** `IfExists`, `ForAllValues` and negated operators all hold for a caller who lacks the key. */
const operator = (pattern: string): Condition => ({
  path: 'test',
  matches: `(?i)^(ForAnyValue:)?${pattern}$`,
});

const PINS: Condition = {
  any: [
    {
      all: [
        operator('(String|Arn)(Equals|EqualsIgnoreCase|Like)'),
        { any: PINNING_KEYS.map(keyIs) },
        { not: admitsAnyOwner('values') },
      ],
    },
    { all: [operator('IpAddress'), keyIs('aws:SourceIp'), { not: { path: 'values', public_range: true } }] },
  ],
};

const EVERY_PRINCIPAL: Condition = {
  any: [
    { path: 'Principal', includes: '*' },
    { path: 'Principal.AWS', includes: '*' },
  ],
};

const ANYONE: Condition[] = [
  { any: [EVERY_PRINCIPAL, has('NotPrincipal')] },
  { not: { some: 'condition', has: PINS } },
];

const WIDE_ACTIONS = { all: '^[*]+(:[*]+)?$', whole_service: '(^|:)[*?]*[*][?]*$' };

function actionsGranted(actions: NonNullable<Grant['actions']>): Condition {
  if (typeof actions === 'string')
    return { any: [{ path: 'Action', includes_match: WIDE_ACTIONS[actions] }, has('NotAction')] };
  const listed = actions.map((action) => ({ path: 'Action', selects: action }));
  const excepted = actions.map((action) => ({ path: 'NotAction', selects: action }));
  return { any: [...listed, { all: [has('NotAction'), { not: { all: excepted } }] }] };
}

function allResources(actions: Grant['actions']): Condition {
  const services = Array.isArray(actions)
    ? actions.map((action) => action.split(':')[0]?.toLowerCase())
    : [undefined];
  const wide = [...new Set(services)].map((service) => coversAllResources('Resource', service));
  return { any: [...wide, has('NotResource')] };
}

/** A statement that grants all this. */
export const allowing = ({ principals, actions, resources }: Grant): Condition => ({
  all: [
    { path: 'Effect', is: 'Allow' },
    ...(principals ? ANYONE : []),
    ...(actions ? [actionsGranted(actions)] : []),
    ...(resources ? [allResources(actions)] : []),
  ],
});

/** A client can do nothing to a file system that it cannot mount. */
const EVERY_ACTION = '(?i)^([^:]*:)?[*]$|^elasticfilesystem:Client([*]|Mount)$';

const flag = (key: string, value: boolean): Condition => ({
  all: [
    operator('(Bool|StringEquals)(IfExists)?'),
    keyIs(key),
    { path: 'values', includes_match: `(?i)^${value}$` },
  ],
});

const WITHOUT_TLS = flag('aws:SecureTransport', false);
const SPARING_AWS = [
  flag('aws:PrincipalIsAWSService', false),
  flag('elasticfilesystem:AccessedViaMountTarget', true),
];

/** AWS refuses a statement that names no action or no principal, so only one that names too few matters. */
export const DENYING_PLAIN_HTTP: Condition = {
  all: [
    { path: 'Effect', is: 'Deny' },
    { not: { any: [has('NotAction'), has('NotPrincipal')] } },
    { any: [{ path: 'Action', includes_match: EVERY_ACTION }, { not: has('Action') }] },
    { any: [EVERY_PRINCIPAL, { not: has('Principal') }] },
    { some: 'condition', has: WITHOUT_TLS },
    // Any further condition lets some plain requests through, but for those that spare only AWS's own.
    { every: 'condition', has: { any: [keyIs('aws:SecureTransport'), ...SPARING_AWS] } },
  ],
};
