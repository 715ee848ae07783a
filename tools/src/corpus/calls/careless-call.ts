import { readFileSync } from 'node:fs';
import { isBody, valueHcl } from '@forkless/catalog';
import { installPath } from '@forkless/settings';
import { parse } from 'yaml';
import { z } from 'zod';

/** Values by the path of an input, as in `versioning.enabled`. */
const inputsSchema = z.record(z.string(), z.unknown());
type Inputs = z.infer<typeof inputsSchema>;

const scriptSchema = z.strictObject({
  careless: inputsSchema,
  /** Every control that the call must fail, with what its messages lead a reader to do. */
  answers: z.record(z.string(), z.union([z.literal('waiver'), inputsSchema])),
  other_cures: z.record(z.string(), z.array(z.string())).default({}),
});
type Script = z.infer<typeof scriptSchema>;

export function readScripts(): Record<string, Script> {
  const text = readFileSync(installPath('tools/src/corpus/calls/calls.yaml'), 'utf8');
  return z.record(z.string(), scriptSchema).parse(parse(text));
}

export const controlOf = (message: string): string | undefined => /^Control '(\w+)':/.exec(message)?.[1];

/** A module call whose author changes only what a failed plan's messages name. */
export class CarelessCall {
  readonly failed = new Set<string>();
  violations = 0;
  failedPlans = 0;
  private values: Inputs = {};
  private readonly given = new Set<string>();

  constructor(private readonly script: Script) {
    for (const [path, value] of Object.entries(script.careless)) this.set(path, value);
  }

  get argumentLines(): string[] {
    return Object.entries(this.values).map(([name, value]) => `${name} = ${valueHcl(value)}`);
  }

  get waivers(): string[] {
    return [...this.failed].filter((id) => this.script.answers[id] === 'waiver');
  }

  /** The answers that no message has asked for: each is a violation that passed silently. */
  get unasked(): string[] {
    return Object.keys(this.script.answers)
      .flatMap((id) => this.stepsFor(id))
      .map(({ key }) => key)
      .filter((key) => !this.given.has(key));
  }

  /** Gives every answer at once, which makes the call compliant. */
  answerAll(): this {
    for (const { path, value } of Object.keys(this.script.answers).flatMap((id) => this.stepsFor(id))) {
      if (path) this.set(path, value);
    }
    return this;
  }

  /** Acts on one plan's errors, and returns those that lead to nothing new. */
  follow(messages: readonly string[]): string[] {
    const earlier = new Set(this.given);
    this.violations += messages.length;
    this.failedPlans += 1;
    return messages.filter((message) => {
      const id = controlOf(message) ?? '';
      const steps = this.stepsFor(id).filter(
        ({ key, path }) =>
          !earlier.has(key) &&
          (path ? inputsIn(message).some((name) => leadsTo(name, path)) : message.includes('waiver')),
      );
      for (const { key, path, value } of steps) {
        this.failed.add(id);
        this.given.add(key);
        if (path) this.set(path, value);
      }
      return steps.length === 0;
    });
  }

  /** Whether the input that a message names first, if any, is known to cure its control. */
  startsWithCure(message: string): boolean {
    const id = controlOf(message) ?? '';
    const cures = [
      ...this.stepsFor(id).flatMap(({ path }) => path ?? []),
      ...(this.script.other_cures[id] ?? []),
    ];
    const [first] = inputsIn(message);
    return !first || cures.some((path) => leadsTo(first, path));
  }

  private stepsFor(id: string): { key: string; path?: string; value?: unknown }[] {
    const answer = this.script.answers[id] ?? {};
    if (answer === 'waiver') return [{ key: `${id}: waiver` }];
    return Object.entries(answer).map(([path, value]) => ({ key: `${id}: ${path}`, path, value }));
  }

  private set(path: string, value: unknown): void {
    this.values = withValue(this.values, path.split('.'), value);
  }
}

function withValue(parent: Inputs, [key = '', ...rest]: readonly string[], value: unknown): Inputs {
  const child = parent[key];
  return { ...parent, [key]: rest.length === 0 ? value : withValue(isBody(child) ? child : {}, rest, value) };
}

/** The inputs that a message names, in its order. */
function inputsIn(message: string): string[] {
  const sentence = /Module input: (.*?)\.(?: |$)/.exec(message)?.[1] ?? '';
  return [...sentence.matchAll(/`([^`]+)`/g)].map(([, name = '']) => name);
}

/** Whether the name is that of this input, of a part of it, or of one that holds it. */
function leadsTo(name: string, path: string): boolean {
  const keys = path.split('.');
  return name
    .replaceAll('[*]', '.*')
    .split('.')
    .every((key, i) => key === '*' || key === (keys[i] ?? key));
}
