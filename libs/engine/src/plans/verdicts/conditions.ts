import {
  isPolicyTest,
  type Condition,
  type PolicyTest,
  type Quantifier,
  type Test,
} from '../../controls/condition';
import { remembered } from '../maps';
import type { Estate } from '../source/estate';
import { fieldOf } from '../values/collections';
import { decoded } from '../values/documents';
import { PlannedBody } from '../values/planned-body';
import { isFields, Unknown, type Value } from '../values/value';
import { overBlocks, overObjects } from './blocks';
import { Patterns } from './patterns';
import { Relations, type Subject } from './relations';
import { asStatement } from './statements';
import { passes } from './tests';
import { agreed, both, not, quantify, UNSURE, type Truth } from './truth';

/** Answers conditions from a plan's values. Each form means what `Compiler` writes for it into a served module. */
export class Conditions {
  private readonly patterns = new Patterns();
  private readonly meanings = new Map<PolicyTest, Condition | undefined>();
  private readonly documents = new Map<Value, Value>();
  private readonly relations: Relations;

  constructor(private readonly estate: Estate) {
    this.relations = new Relations(estate, (instance, condition) => this.answer(condition, { instance }));
  }

  /** Negation is pushed down, since `default_since` and `elsewhere` are not each other's opposites under `not`. */
  answer(
    condition: Condition,
    subject: Subject,
    holds = true,
    block = this.estate.bodyOf(subject.instance),
  ): Truth {
    if ('not' in condition) return this.answer(condition.not, subject, !holds, block);
    if ('all' in condition || 'any' in condition) {
      const parts = 'all' in condition ? condition.all : condition.any;
      return quantify(parts, 'all' in condition === holds, (part) =>
        this.answer(part, subject, holds, block),
      );
    }
    if ('companion' in condition) return this.relations.companion(condition, subject, holds);
    if ('uses' in condition) {
      const truth = this.relations.used(condition, subject, block);
      return holds ? truth : not(truth);
    }
    if (isPolicyTest(condition)) {
      const meaning = remembered(this.meanings, condition, () => this.estate.knowledge?.meaningOf(condition));
      if (!meaning) return { reason: `The provider schemas do not say how to read ${condition.path}.` };
      return this.answer(meaning, subject, holds, block);
    }
    const path =
      'path' in condition ? condition.path : 'some' in condition ? condition.some : condition.every;
    const truth =
      'path' in condition
        ? this.test(condition, subject, holds, block)
        : this.quantifier(condition, path, 'every' in condition === holds, subject, holds, block);
    // The outermost path is the one that a user wrote.
    const isNamed = truth === UNSURE && isFields(block) && block.instance;
    return isNamed ? { reason: this.estate.whyUnknown(subject.instance, path) } : truth;
  }

  /** Where the path's block is absent the provider's default decides, as it does for an unset argument. */
  private test(test: Test, { instance }: Subject, holds: boolean, outer: Value): Truth {
    const blocks = test.path.split('.');
    const name = blocks.pop() ?? '';
    const over = (mustBeSet: boolean): Truth => {
      const answerIn = (block: Value): Truth => {
        const truth = passes(test, block, name, this.patterns);
        return both(!mustBeSet || isGiven(block, name), holds ? truth : not(truth));
      };
      return overBlocks(outer, blocks, blocks.length > 0 && answerIn(null) === true, answerIn);
    };
    const since = 'default_since' in test ? test.default_since : undefined;
    const byDefault = over(false);
    if (since === undefined || over(true) === byDefault) return byDefault;
    const isTrusted = this.estate.requiresProvider(instance, since);
    return isTrusted === undefined ? agreed([byDefault, over(true)]) : over(!isTrusted);
  }

  private quantifier(
    { json, has }: Quantifier,
    path: string,
    isEvery: boolean,
    subject: Subject,
    holds: boolean,
    outer: Value,
  ): Truth {
    const body = (block: Value): Truth => (has ? this.answer(has, subject, holds, block) : holds);
    const steps = path.split('.');
    if (json === undefined) return overBlocks(outer, steps, isEvery, body);
    const name = steps.pop() ?? '';
    const clauses = this.estate.knowledge?.policies.clauses;
    return overBlocks(outer, steps, isEvery, (block) => {
      const text = fieldOf(block, name);
      const document = remembered(this.documents, text, () => decoded(text) ?? null);
      const list = json === '.' ? document : fieldOf(document, json);
      return overObjects(list, isEvery, (item) => body(clauses ? asStatement(item, clauses) : item));
    });
  }
}

/** A default that the provider wrote into a new resource's plan is not given. A live resource's value is. */
function isGiven(block: Value, name: string): Truth {
  const value = fieldOf(block, name);
  if (value instanceof Unknown) return UNSURE;
  return (
    value !== null &&
    value !== '' &&
    !(block instanceof PlannedBody && block.isNew && block.written(name) === null)
  );
}
