const { ModuleMocker } = require('jest-mock');

// Where Jest keeps a suite's tests and the handlers of their results.
const SUITE_STATE = ['JEST_STATE_SYMBOL', 'EVENT_HANDLERS'];

// A developer's proxy must get no request from a test. Only npm keeps it, to install the packed product.
for (const [name, npmName] of Object.entries({
  HTTPS_PROXY: 'https_proxy',
  HTTP_PROXY: 'proxy',
  NO_PROXY: 'noproxy',
})) {
  const value = process.env[name] || process.env[name.toLowerCase()];
  if (value) process.env[`npm_config_${npmName}`] ??= value;
}
for (const name of Object.keys(process.env))
  if (/^(https?|all|no|node_use_env)_proxy$/i.test(name)) Reflect.deleteProperty(process.env, name);

/** Node's own globals, since runtime.cjs runs suites outside Jest's sandbox. What a suite changes in them is undone. */
module.exports = class {
  global = globalThis;
  moduleMocker = new ModuleMocker(globalThis);
  #globals = { console, forklessCleanUp: globalThis.forklessCleanUp };
  #env = { ...process.env };
  #exit = process.exit;

  constructor({ projectConfig }) {
    // A list of its own: with --runInBand the suite would inherit that of the global setup.
    Object.assign(globalThis, projectConfig.globals, { forklessCleanUp: [] });
  }

  getVmContext() {}

  setup() {}

  async teardown() {
    // Stops what @forkless/testing started, after the suite's own afterAll hooks have had the use of it.
    for (const step of globalThis.forklessCleanUp.reverse()) await step();

    Object.assign(globalThis, this.#globals);
    for (const symbol of Object.getOwnPropertySymbols(globalThis))
      if (SUITE_STATE.includes(symbol.description)) Reflect.deleteProperty(globalThis, symbol);
    for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name);
    Object.assign(process.env, this.#env);
    process.exit = this.#exit;
  }
};
