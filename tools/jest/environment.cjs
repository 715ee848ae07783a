const { ModuleMocker } = require('jest-mock');

// Where Jest keeps a suite's tests and the handlers of their results.
const SUITE_STATE = ['JEST_STATE_SYMBOL', 'EVENT_HANDLERS'];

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
