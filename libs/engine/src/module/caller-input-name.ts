/** Whether it is an input that Forkless adds to a submodule, for the package's own calls alone to set. */
export const isCallerInput = (name: string): boolean => /^forkless_.*_has_/.test(name);
