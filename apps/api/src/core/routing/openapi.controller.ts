import { defineRoute } from '@forkless/contracts';
import type { Settings } from '@forkless/settings';
import { Controller, Inject } from '@nestjs/common';
import { z } from 'zod';
import { SETTINGS } from '../injection-tokens';
import { Endpoint } from './endpoint.decorator';
import { openApiDocument } from './openapi';
import { RouteTable } from './route-table';

const getOpenApi = defineRoute({
  method: 'GET',
  path: '/openapi.json',
  summary: 'This document',
  access: 'public',
  response: z.looseObject({}),
});

@Controller()
export class OpenApiController {
  private document?: Record<string, unknown>;

  constructor(
    private readonly table: RouteTable,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Endpoint(getOpenApi)
  get(): Record<string, unknown> {
    return (this.document ??= openApiDocument(this.table.routes, this.settings.publicUrl));
  }
}
