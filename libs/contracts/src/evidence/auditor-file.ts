import { policyId } from '@forkless/model';
import { period } from '../identity/records';
import { defineRoute } from '../route';

export const getAuditorFile = defineRoute({
  method: 'GET',
  path: '/orgs/:org/evidence',
  summary: "Download the auditor's file for a framework and a period: by default, the last 90 days",
  access: 'read',
  query: period.extend({ framework: policyId.describe("A framework's label.") }),
  produces: ['text/html'],
});
