import {
  builtInControls,
  builtInRules,
  controlExample,
  findBuiltInRule,
  ruleExample,
} from '@forkless/catalog';
import {
  getControl,
  getFramework,
  getRule,
  listControls,
  listFrameworks,
  listRules,
} from '@forkless/contracts';
import { Database } from '@forkless/db';
import { unknownName } from '@forkless/policy';
import type { Settings } from '@forkless/settings';
import { Controller, Inject } from '@nestjs/common';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { type Call, Endpoint, ProblemError, SETTINGS } from '../core';
import { type HostedFramework, hostedFrameworks } from '../policy/instance-catalog';
import { pageByName } from '../policy/page-by-name';
import { presentControl, presentFramework, presentRule } from './catalog.presenter';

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

@Controller()
export class CatalogController {
  constructor(
    private readonly db: Database,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Endpoint(listRules)
  rules({ query }: Call<typeof listRules>) {
    return pageByName([...builtInRules().values()].map(presentRule), ({ id }) => id, query);
  }

  @Endpoint(getRule)
  rule({ params }: Call<typeof getRule>) {
    const definition = findBuiltInRule(params.id.toLowerCase()) ?? lookUp('rule', params.id, builtInRules());
    const example = ruleExample(definition.id);
    return {
      ...presentRule(definition),
      definition,
      example: example ? { ...example, unified: unified(example.before, example.after) } : null,
    };
  }

  @Endpoint(listControls)
  controls({ query }: Call<typeof listControls>) {
    return pageByName([...builtInControls().values()].map(presentControl), ({ id }) => id, query);
  }

  @Endpoint(getControl)
  control({ params }: Call<typeof getControl>) {
    const control = lookUp('control', params.id, builtInControls());
    const example = controlExample(control.id);
    return {
      ...presentControl(control),
      example: example ? { ...example, unified: unified(example.failing, example.passing) } : null,
    };
  }

  @Endpoint(listFrameworks)
  async frameworks({ query }: Call<typeof listFrameworks>) {
    const items = [...(await hostedFrameworks(this.db)).values()]
      .filter(({ enabled }) => enabled)
      .map((framework) => presentFramework(this.settings, framework));
    return pageByName(items, ({ label }) => label, query);
  }

  @Endpoint(getFramework)
  async framework({ params }: Call<typeof getFramework>) {
    const framework = lookUp('framework', params.label, await hostedFrameworks(this.db));
    return {
      ...presentFramework(this.settings, framework),
      controls: mapped(framework.controls),
      opt_in_controls: mapped(framework.optInControls),
      unenforceable: mapped(framework.unenforceable),
    };
  }
}
