import { readFile, rm } from 'node:fs/promises';
import { transform } from '@swc/core';
import { build, type BuildOptions, type Plugin } from 'esbuild';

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

// Node needs longer to find and link these packages' hundreds of files than most commands need for their work.
const INLINED_IN_CLI = /^(commander|diff|lru-cache|semver|tar|yaml|zod)($|\/)/;

const cliPackages: Plugin = {
  name: 'cli-packages',
  setup(builder) {
    builder.onResolve({ filter: /^[^.]/ }, ({ path, importer, kind }) =>
      kind === 'entry-point' ||
      path.startsWith('@forkless/') ||
      INLINED_IN_CLI.test(path) ||
      /node_modules/.test(importer)
        ? undefined
        : { path, external: true },
    );
    // Half of zod is translations, which `import { z }` would keep. English is imported apart.
    builder.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({ contents: 'export {}' }));
  },
};

const forCli: BuildOptions = {
  packages: 'bundle',
  plugins: [cliPackages],
  // Those that are CommonJS require Node's own modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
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
    packages: 'external',
    platform: 'node',
    target: 'node20.19',
    format: 'esm',
    sourcemap: true,
    sourcesContent: false,
    tsconfig: 'tsconfig.base.json',
    plugins: [decoratorMetadata],
    ...(app === 'cli' && forCli),
  });
}
