import { readFile, rm } from 'node:fs/promises';
import { transform } from '@swc/core';
import { build, type Plugin } from 'esbuild';

// Nest reads constructor types from decorator metadata, which esbuild cannot emit.
const decoratorMetadata: Plugin = {
  name: 'decorator-metadata',
  setup(builder) {
    builder.onLoad({ filter: /apps[\\/]api[\\/].*\.ts$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path, 'utf8'), {
        filename: path,
        swcrc: false,
        sourceMaps: 'inline',
        jsc: {
          target: 'es2022',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true },
        },
      });
      return { contents: code, loader: 'js' };
    });
  },
};

// Node needs longer to find and link these packages' thousands of files than most commands need for their work.
// A package that reads its own files, or has a native part, cannot be listed.
const INLINED = [
  '@nestjs/common',
  '@nestjs/core',
  '@nestjs/platform-fastify',
  '@prisma/adapter-pg',
  'bullmq',
  'commander',
  'diff',
  'ioredis',
  'jose',
  'lru-cache',
  'pg',
  'prom-client',
  'rate-limiter-flexible',
  'semver',
  'tar',
  'undici',
  'yaml',
  'zod',
];

// The inlined packages load these only if they are installed.
const OPTIONAL =
  /^(@nestjs\/(microservices|platform-express|websockets)|@fastify\/(multipart|static|view)|class-(transformer|validator)|file-type|msgpackr-extract)($|\/)/;

const isInlined = (path: string): boolean => INLINED.some((name) => `${path}/`.startsWith(`${name}/`));

const packages: Plugin = {
  name: 'packages',
  setup(builder) {
    builder.onResolve({ filter: /^[^.]/ }, ({ path, importer, kind }) => {
      if (kind === 'entry-point' || path.startsWith('@forkless/')) return undefined;
      const external = importer.includes('node_modules') ? OPTIONAL.test(path) : !isInlined(path);
      return external ? { path, external } : undefined;
    });
    // Half of zod is translations, which `import { z }` would keep. English is imported apart.
    builder.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({ contents: 'export {}' }));
    // Its dynamic imports would split Nest into chunks that run before reflect-metadata.
    builder.onLoad({ filter: /@nestjs[\\/]core[\\/]repl[\\/]index\.js$/ }, () => ({ contents: 'export {}' }));
  },
};

for (const app of process.argv.slice(2)) {
  const outdir = `dist/apps/${app}`;
  await rm(outdir, { recursive: true, force: true });
  await build({
    entryPoints: [`apps/${app}/src/main*.ts`],
    outdir,
    bundle: true,
    splitting: true,
    platform: 'node',
    target: 'node20.19',
    format: 'esm',
    sourcemap: true,
    sourcesContent: false,
    tsconfig: 'tsconfig.base.json',
    plugins: [decoratorMetadata, packages],
    // The inlined packages that are CommonJS require Node's own modules.
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  });
}
