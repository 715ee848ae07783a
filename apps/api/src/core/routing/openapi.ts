import { problemSchema, type Route } from '@forkless/contracts';
import { FORKLESS_VERSION } from '@forkless/settings';
import { z } from 'zod';
import { API_PREFIX, successStatus } from './endpoint.decorator';

type JsonSchema = z.core.JSONSchema.JSONSchema;

class Components {
  readonly schemas: Record<string, JsonSchema> = {};

  /** A schema that refers to its own parts becomes a component, since `#` means the whole document here. */
  convert(schema: z.ZodType, io: 'input' | 'output', name: string): JsonSchema {
    const { $schema, ...converted } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
    const text = JSON.stringify(converted);
    if (!text.includes('"$ref":"#')) return converted;
    const $ref = `#/components/schemas/${name}`;
    this.schemas[name] = JSON.parse(text.replaceAll('"$ref":"#', `"$ref":"${$ref}`)) as JsonSchema;
    return { $ref };
  }
}

const json = (schema: JsonSchema): object => ({ 'application/json': { schema } });

function parameters(route: Route, query: JsonSchema = {}): object[] {
  const text = { type: 'string' };
  return [
    ...[...route.path.matchAll(/:(\w+)/g)].map(([, name]) => ({
      name,
      in: 'path',
      required: true,
      schema: text,
    })),
    ...Object.entries(query.properties ?? {}).map(([name, schema]) => ({
      name,
      in: 'query',
      required: query.required?.includes(name) ?? false,
      schema,
    })),
    ...(route.conditional ? [{ name: 'If-Match', in: 'header', required: false, schema: text }] : []),
  ];
}

function operation(route: Route, components: Components): object {
  const id = route.method.toLowerCase() + route.path.replaceAll('/:', '/by_').replace(/\W+/g, '_');
  const content = route.response
    ? json(components.convert(route.response, 'output', `${id}_response`))
    : route.produces &&
      Object.fromEntries(route.produces.map((type) => [type, { schema: { type: 'string' } }]));
  return {
    operationId: id,
    summary: route.summary,
    tags: [route.path.replace(/^\/orgs\/:org(?=\/)/, '').split('/')[1]],
    security: route.access === 'public' ? [] : [{ bearer: [route.access] }],
    parameters: parameters(route, route.query && components.convert(route.query, 'input', `${id}_query`)),
    requestBody: route.consumes
      ? { content: { [route.consumes]: {} } }
      : route.body && { content: json(components.convert(route.body, 'input', `${id}_body`)) },
    responses: {
      [successStatus(route)]: { description: 'Success', content },
      default: { $ref: '#/components/responses/Problem' },
    },
  };
}

export function openApiDocument(routes: readonly Route[], publicUrl: string): Record<string, unknown> {
  const components = new Components();
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = (paths[route.path.replace(/:(\w+)/g, '{$1}')] ??= {});
    path[route.method.toLowerCase()] = operation(route, components);
  }
  const problem = { schema: components.convert(problemSchema, 'output', 'Problem') };
  return {
    openapi: '3.1.0',
    info: { title: 'Forkless admin API', version: FORKLESS_VERSION },
    servers: [{ url: publicUrl + API_PREFIX }],
    paths,
    components: {
      schemas: components.schemas,
      responses: {
        Problem: { description: 'A refusal or a fault', content: { 'application/problem+json': problem } },
      },
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
    },
  };
}
