const { createTransformer } = require('@swc/jest');

const swc = createTransformer({
  swcrc: false,
  module: { type: 'commonjs' },
  jsc: {
    target: 'es2022',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true },
  },
});

// Jest on Node 20 cannot require an ES module, so dependencies that ship only as one are compiled too.
const isCommonJsDependency = (code, file) =>
  file.includes('/node_modules/') && !file.endsWith('.mjs') && !/^(import|export)[\s{*]/m.test(code);

module.exports = {
  getCacheKey: (code, file, options) =>
    `${swc.getCacheKey(code, file, options)}${Number(isCommonJsDependency(code, file))}`,
  process: (code, file, options) =>
    isCommonJsDependency(code, file) ? { code } : swc.process(code, file, options),
};
