import { Readable } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import type { getAuditorFile, QueryOf } from '@forkless/contracts';
import { Database } from '@forkless/db';
import { htmlPage } from '@forkless/model';
import { FORKLESS_VERSION, type Settings } from '@forkless/settings';
import { Inject, Injectable, StreamableFile } from '@nestjs/common';
import { invalid, type Principal, SETTINGS } from '../../core';
import type { HostedFramework } from '../../policy/instance-catalog';
import { dayOf, daysBefore } from '../days';
import { everyWorkspace } from '../every-workspace';
import { frameworkNamed } from '../selection';
import { type Period, timeText } from './period';
import { gapsSection, waiversSection } from './record-sections';
import { standings } from './standings';
import { clausesSection, controlsSection, limitsSection } from './summary-sections';
import { Tally } from './tally';
import { historyOf } from './workspace-history';
import { workspaceSection } from './workspace-section';

const { element } = htmlPage;
const DEFAULT_DAYS = 90;
const CHUNK_CHARACTERS = 64 * 2 ** 10;

function periodOf(query: QueryOf<typeof getAuditorFile>): Period {
  const madeAt = new Date();
  const until = query.until && new Date(query.until) < madeAt ? new Date(query.until) : madeAt;
  const since = query.since ? new Date(query.since) : daysBefore(until, DEFAULT_DAYS);
  if (since.getTime() < 0) throw invalid(query.since ? 'since' : 'until', 'is too long ago');
  if (since > until) throw invalid('since', 'must be in the past, and not after until');
  return { since, until, madeAt };
}

/** The first line goes out at once, since the next may take long. */
async function* inChunks(lines: AsyncIterable<string>): AsyncGenerator<string> {
  let chunk: string | undefined;
  for await (const line of lines) {
    const text = `${chunk ?? ''}${line}\n`;
    const isDue = chunk === undefined || text.length >= CHUNK_CHARACTERS;
    if (isDue) yield text;
    chunk = isDue ? '' : text;
  }
  if (chunk) yield chunk;
}

@Injectable()
export class AuditorFileService {
  constructor(
    private readonly db: Database,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async file(
    auth: Principal<'organization'>,
    query: QueryOf<typeof getAuditorFile>,
  ): Promise<StreamableFile> {
    const framework = await frameworkNamed(this.db, query.framework);
    const period = periodOf(query);
    const name = [auth.organization.slug, framework.label, dayOf(period.since), 'to', dayOf(period.until)];
    const chunks = inChunks(this.lines(auth, framework, period));
    return new StreamableFile(Readable.from(chunks, { objectMode: false }), {
      type: 'text/html; charset=utf-8',
      disposition: `attachment; filename="${name.join('-')}.html"`,
    });
  }

  /** The runs are read twice, for the totals and for the details, so that one workspace at a time is in memory. */
  private async *lines(auth: Principal<'organization'>, framework: HostedFramework, period: Period) {
    const { id, slug } = auth.organization;
    const { since, until, madeAt } = period;
    const controls = new Set(Object.keys(framework.controls));
    const title = `${framework.name}: evidence for ${slug}`;
    yield htmlPage.start(title);

    const tally = new Tally();
    for await (const { history } of this.histories(id, period, controls)) tally.add(history);
    yield element('h1', title);
    yield element(
      'p',
      `From ${timeText(since)} to ${timeText(until)}. Workspaces with verdicts: ${tally.workspaces}. Runs of forkless check in the period: ${tally.runs}.`,
    );
    yield element(
      'p',
      `Made at ${timeText(madeAt)} for ${auth.actor.name}, by Forkless ${FORKLESS_VERSION}. A whole file ends with "End of the evidence".`,
    );
    yield* limitsSection();
    const keptSince = daysBefore(madeAt, this.settings.checkRetentionDays);
    yield* gapsSection(this.db, id, { ...period, keptSince, tally });
    yield* clausesSection(tally, framework);
    yield* waiversSection(this.db, id, period, controls);
    yield* controlsSection(tally, framework);

    yield element('h2', 'Resources, by workspace');
    const recount = new Tally();
    for await (const { name, history } of this.histories(id, period, controls)) {
      recount.add(history);
      yield* workspaceSection(name, history, framework);
    }
    const changed =
      'The runs changed while this file was made, so its totals do not fit its details. Download it again.';
    yield element('p', isDeepStrictEqual(recount, tally) ? 'End of the evidence.' : changed);
    yield htmlPage.end;
  }

  private async *histories(organizationId: string, period: Period, controls: ReadonlySet<string>) {
    for await (const workspaces of everyWorkspace(this.db, organizationId, { id: true })) {
      for (const { id: workspaceId, name } of workspaces) {
        const runs = standings(this.db, { organizationId, workspaceId }, period, controls);
        yield { name, history: await historyOf(runs, period, controls) };
      }
    }
  }
}
