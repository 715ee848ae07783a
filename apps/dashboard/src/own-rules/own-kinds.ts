import {
  deleteOwnControl,
  deleteOwnRule,
  getOwnControl,
  getOwnRule,
  listOwnControls,
  listOwnRules,
  putOwnControl,
  putOwnRule,
  validateOwnControl,
  validateOwnRule,
} from '@forkless/contracts';

const RULE = `id: protect_log_groups
title: Keep log groups from being destroyed
description: A plan that deletes one fails.
edits:
  - match: { resource: aws_cloudwatch_log_group }
    set:
      path: lifecycle.prevent_destroy
      value: 'true'
`;

const CONTROL = `id: queue_keeps_messages
title: Queues keep messages for a week
description: A consumer that is down for days loses nothing.
problem: the queue keeps messages for less than a week
fix: Set \`message_retention_seconds\` to 604800 or more.
severity: medium
checks:
  - resource: [aws_sqs_queue]
    require:
      path: message_retention_seconds
      at_least: 604800
      default: 345600
remedy:
  summary: Keeps messages for a week.
  edits:
    - set: { path: message_retention_seconds, value: 604800 }
`;

/** All that sets the pages of own rules and of own controls apart. */
export const OWN_KINDS = {
  rule: {
    routes: {
      list: listOwnRules,
      get: getOwnRule,
      put: putOwnRule,
      remove: deleteOwnRule,
      validate: validateOwnRule,
    },
    template: RULE,
    purpose: 'Rules that your organization wrote, for its Baseline and rulesets.',
    effect:
      'Rulesets use a saved change at once. The Baseline keeps the definition that it froze until you Enforce again.',
  },
  control: {
    routes: {
      list: listOwnControls,
      get: getOwnControl,
      put: putOwnControl,
      remove: deleteOwnControl,
      validate: validateOwnControl,
    },
    template: CONTROL,
    purpose: 'Checks that your organization wrote, for its Baseline.',
    effect:
      'A control applies once the Baseline requires it. The Baseline keeps the definition that it froze until you Enforce again.',
  },
};

export interface OfKind {
  noun: keyof typeof OWN_KINDS;
}
