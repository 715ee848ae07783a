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
  });
}
