import { execFileSync } from 'node:child_process';
import { copyFile, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { transform } from '@swc/core';
import { build, type Plugin } from 'esbuild';
import { licensesOf } from './licenses';

const manifest = JSON.parse(await readFile('package.json', 'utf8')) as { dependencies: object };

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

// A package in `dependencies` is loaded from node_modules: it reads its own files, has a native part, or is rarely used.
// Any other is part of the bundle, since Node needs longer to find its files than most commands need for their work.
const isInstalled = (path: string): boolean =>
  Object.keys(manifest.dependencies).some((name) => `${path}/`.startsWith(`${name}/`));

// The bundled packages load these only if they are installed.
const OPTIONAL =
  /^(@nestjs\/(microservices|platform-express|websockets)|@fastify\/(multipart|static|view)|class-(transformer|validator)|file-type|msgpackr-extract)($|\/)/;

const packages: Plugin = {
  name: 'packages',
  setup(builder) {
    builder.onResolve({ filter: /^[^.]/ }, ({ path, importer }) => {
      const external = importer.includes('node_modules') ? OPTIONAL.test(path) : isInstalled(path);
      return external ? { path, external } : undefined;
    });
    // Half of zod is translations, which `import { z }` would keep. English is imported apart.
    builder.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({ contents: 'export {}' }));
  },
};

// Prisma ships its query compiler as 4 MB of base64 in a script. As a file, it need not be parsed or decoded.
const queryCompiler = (outdir: string): Plugin => ({
  name: 'query-compiler',
  setup(builder) {
    builder.onLoad({ filter: /query_compiler.*wasm-base64/ }, async ({ path }) => {
      const { wasm } = (await import(path)) as { wasm: string };
      await writeFile(`${outdir}/query-compiler.wasm`, wasm, 'base64');
      return {
        contents: "export const wasm = require('node:fs').readFileSync(__dirname + '/query-compiler.wasm')",
      };
    });
  },
});

for (const app of process.argv.slice(2)) {
  const outdir = `dist/apps/${app}`;
  await rm(outdir, { recursive: true, force: true });
  await mkdir(outdir, { recursive: true });
  const { metafile } = await build({
    entryPoints: [`apps/${app}/src/main*.ts`],
    entryNames: '[name].bundle',
    outdir,
    bundle: true,
    metafile: true,
    platform: 'node',
    target: 'node20.19',
    minifyWhitespace: true,
    lineLimit: 200,
    legalComments: 'none',
    tsconfig: 'tsconfig.base.json',
    plugins: [decoratorMetadata, packages, queryCompiler(outdir)],
    // Node 20 takes bytecode only for a script. So a bundle is one function, which launcher.js calls.
    format: 'cjs',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '__url' },
    banner: { js: '(function (module, require, __dirname, __url) { "use strict";' },
    footer: { js: '})' },
  });
  await writeFile(`${outdir}/LICENSES.txt`, licensesOf(Object.keys(metafile.inputs)));
  const bundles = Object.keys(metafile.outputs).filter((file) => file.endsWith('.js'));
  execFileSync(process.execPath, ['tools/src/build/write-bytecode.js', ...bundles], { env: {} });
  for (const bundle of bundles) await copyFile('tools/src/build/launcher.js', bundle.replace('.bundle', ''));
}
