import type { PolicyPush, PushProblem, PushReport, WholePolicy } from '@forkless/contracts';
import { Database, type Prisma } from '@forkless/db';
import { Injectable } from '@nestjs/common';
import { invalidFields, type Principal } from '../core';
import { assertUnchanged, type IfMatch } from '../policy/if-match';
import { instanceCatalog } from '../policy/instance-catalog';
import { PolicyStore } from '../policy/policy.store';
import { type PolicyView, readPolicy } from '../policy/read-policy';
import { parsePush } from './parse-push';
import { planPush, type Standing } from './plan-push';
import { reportOn } from './push-report';
import { readWholePolicy } from './whole-policy';
import { writePush } from './write-push';

type Auth = Principal<'organization'>;

const AT_ONE_MOMENT = { isolationLevel: 'RepeatableRead' } as const;
/** The check lists them all. */
const MAX_SHOWN = 20;

const asFieldError = ({ kind, id, field, line, message }: PushProblem) => ({
  field: [kind, id, field].filter(Boolean).join('.'),
  message: line === null ? message : `${message} (line ${line})`,
});

async function standingOf(tx: Prisma.TransactionClient, auth: Auth, view: PolicyView): Promise<Standing> {
  return {
    view,
    stored: await readWholePolicy(tx, auth.organization.id),
    catalog: await instanceCatalog(tx),
  };
}

@Injectable()
export class PolicyPushService {
  constructor(
    private readonly db: Database,
    private readonly policies: PolicyStore,
  ) {}

  pull({ organization }: Auth): Promise<WholePolicy> {
    return this.db.$transaction((tx) => readWholePolicy(tx, organization.id), AT_ONE_MOMENT);
  }

  async check(auth: Auth, body: PolicyPush): Promise<PushReport> {
    const push = await parsePush(body);
    const standing = await this.db.$transaction(
      async (tx) => standingOf(tx, auth, await readPolicy(tx, auth.organization)),
      AT_ONE_MOMENT,
    );
    return reportOn(standing, push, planPush(standing, push));
  }

  async push(auth: Auth, body: PolicyPush, ifMatch: IfMatch): Promise<PushReport & { etag: string }> {
    const push = await parsePush(body);
    return this.policies.change(auth.organization, async (tx, view) => {
      const standing = await standingOf(tx, auth, view);
      assertUnchanged(ifMatch, standing.stored.etag, "the organization's policy");
      const plan = planPush(standing, push);
      const report = reportOn(standing, push, plan);
      if (report.problems.length > 0)
        throw invalidFields(report.problems.slice(0, MAX_SHOWN).map(asFieldError));
      await writePush(tx, auth, standing, plan);
      return { ...report, etag: (await readWholePolicy(tx, auth.organization.id)).etag };
    });
  }
}
