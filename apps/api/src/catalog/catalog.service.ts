import {
  builtInControls,
  builtInRules,
  controlExample,
  controlSummary,
  findBuiltInRule,
  ruleExample,
} from '@forkless/catalog';
import { Database } from '@forkless/db';
import { unknownName } from '@forkless/policy';
import type { Settings } from '@forkless/settings';
import { Inject, Injectable } from '@nestjs/common';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { type PageQuery, ProblemError, SETTINGS } from '../core';
import { type HostedFramework, hostedFrameworks } from '../policy/instance-catalog';
import { pageByName } from '../policy/page-by-name';
import { presentFramework, presentRule } from './catalog.presenter';

const unified = (before: string, after: string): string =>
  createTwoFilesPatch('a/main.tf', 'b/main.tf', before, after, undefined, undefined, {
    context: 50,
    headerOptions: FILE_HEADERS_ONLY,
  });

function lookUp<Item>(kind: string, id: string, items: ReadonlyMap<string, Item>): Item {
  const item = items.get(id.toLowerCase());
  if (item === undefined) throw new ProblemError(404, unknownName(kind, id.toLowerCase(), items.keys()));
  return item;
}

const mapped = (controls: HostedFramework['controls']) =>
  Object.entries(controls).map(([id, clauses]) => ({
    id,
    title: builtInControls().get(id)?.title ?? null,
    clauses: [...clauses],
  }));

@Injectable()
export class CatalogService {
  constructor(
    private readonly db: Database,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  rules(query: PageQuery) {
    return pageByName([...builtInRules().values()].map(presentRule), ({ id }) => id, query);
  }

  rule(id: string) {
    const definition = findBuiltInRule(id.toLowerCase()) ?? lookUp('rule', id, builtInRules());
    const example = ruleExample(definition.id);
    return {
      ...presentRule(definition),
      definition,
      example: example ? { ...example, unified: unified(example.before, example.after) } : null,
    };
  }

  controls(query: PageQuery) {
    return pageByName([...builtInControls().values()].map(controlSummary), ({ id }) => id, query);
  }

  control(id: string) {
    const control = lookUp('control', id, builtInControls());
    const example = controlExample(control.id);
    return {
      ...controlSummary(control),
      example: example ? { ...example, unified: unified(example.failing, example.passing) } : null,
    };
  }

  async frameworks(query: PageQuery) {
    const items = [...(await hostedFrameworks(this.db)).values()]
      .filter(({ enabled }) => enabled)
      .map((framework) => presentFramework(this.settings, framework));
    return pageByName(items, ({ label }) => label, query);
  }

  async framework(label: string) {
    const framework = lookUp('framework', label, await hostedFrameworks(this.db));
    return {
      ...presentFramework(this.settings, framework),
      controls: mapped(framework.controls),
      opt_in_controls: mapped(framework.optInControls),
      unenforceable: mapped(framework.unenforceable),
    };
  }
}
