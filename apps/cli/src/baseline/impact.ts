import { setTimeout } from 'node:timers/promises';
import {
  type ApiClient,
  getImpactReport,
  getLatestImpactReport,
  getWorkspaceImpact,
  type ImpactReportView,
  startImpactReport,
} from '@forkless/contracts';
import { allPages, type ServerOptions, signedIn } from '../api/connection';
import type { Result } from '../program/result';
import { withSpinner } from '../terminal/spinner';
import { lines } from '../terminal/text';
import { describeBuilds, describeWorkspaces } from './impact-text';

export interface ImpactOptions extends ServerOptions {
  readonly builds: boolean;
  readonly exitCode?: boolean;
}

const POLL_MS = 500;
const WAIT_MS = 10 * 60_000;

async function finished(api: ApiClient, org: string, started: ImpactReportView): Promise<ImpactReportView> {
  let report = started;
  for (const end = Date.now() + WAIT_MS; report.status === 'running' && Date.now() < end;) {
    await setTimeout(POLL_MS);
    report = await api(getImpactReport, { params: { org, id: report.id } });
  }
  return report;
}

export async function impact(options: ImpactOptions): Promise<Result> {
  const { api, org, scopes } = await signedIn(options);
  const params = { org };
  const { items, next_cursor, ...totals } = await api(getWorkspaceImpact, { params, query: { limit: 200 } });
  const rest = next_cursor
    ? await allPages(({ limit, cursor = next_cursor }) =>
        api(getWorkspaceImpact, { params, query: { limit, cursor } }),
      )
    : [];
  const report = { ...totals, items: [...items, ...rest] };

  const builds = options.builds
    ? await withSpinner('Building the modules in use under the draft', async () => {
        const started = scopes.includes('policy:write')
          ? await api(startImpactReport, { params })
          : (await api(getLatestImpactReport, { params })).latest;
        return started?.baseline_etag === report.baseline_etag ? finished(api, org, started) : null;
      })
    : null;
  const mayBreak = builds?.items.some(({ status }) => ['refused', 'failed', 'pending'].includes(status));
  return {
    json: { ...report, builds },
    text: lines(...describeWorkspaces(report), ...(options.builds ? ['', ...describeBuilds(builds)] : [])),
    failed: options.exitCode && (report.workspaces.newly_blocked > 0 || mayBreak),
  };
}
