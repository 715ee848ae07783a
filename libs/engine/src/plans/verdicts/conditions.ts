import {
  isPolicyTest,
  type Companion,
  type Condition,
  type PolicyTest,
  type Quantifier,
  type Test,
  type Use,
} from '../../controls/condition';
import type { Link, Links } from '../links/links';
import { remembered } from '../maps';
import type { Instance } from '../read/instances';
import type { Estate } from '../source/estate';
import { fieldOf, isText, itemsOf } from '../values/collections';
import { decoded } from '../values/documents';
import { PlannedBody } from '../values/planned-body';
import { Attribute, isFields, isPrimitive, referent, Unknown, type Value } from '../values/value';
import { Patterns } from './patterns';
import { asStatement } from './statements';
import { passes } from './tests';
import { agreed, both, forAnyOption, not, overItems, quantify, some, UNSURE, type Truth } from './truth';

export interface Subject {
  readonly instance: Instance;
  /** A companion that the plan lacks is declared to exist elsewhere. */
  readonly isElsewhere?: boolean;
}

/** Whether `holds` is true of every block at the path, or of some. */
function overBlocks(
  value: Value,
  [name, ...rest]: readonly string[],
  isEvery: boolean,
  holds: (block: Value) => Truth,
): Truth {
  if (name === undefined) return holds(value);
  return overObjects(fieldOf(value, name), isEvery, (block) => overBlocks(block, rest, isEvery, holds));
}

function overObjects(list: Value, isEvery: boolean, holds: (block: Value) => Truth): Truth {
  return forAnyOption(list, (option) =>
    overItems(itemsOf(option), isEvery, (item) =>
      forAnyOption(item, (block) => (isFields(block) || (block instanceof Unknown && !isText(block)) ? holds(block) : isEvery)),
    ),
  );
}

/** Answers conditions from a plan's values. Each form means what `Compiler` writes for it into a served module. */
export class Conditions {
  private readonly patterns = new Patterns();
  private readonly meanings = new Map<PolicyTest, Condition | undefined>();
  private readonly documents = new Map<Value, Value>();
  private readonly settings = new Map<Condition, Map<Link['instances'], Truth>>();

  constructor(
    private readonly estate: Estate,
    private readonly links: Links,
  ) {}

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
    if ('companion' in condition) return this.companion(condition, subject, holds);
    if ('uses' in condition)
      return holds ? this.used(condition, subject, block) : not(this.used(condition, subject, block));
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

  private companion(
    { companion: type, via, has }: Companion,
    { instance, isElsewhere }: Subject,
    holds: boolean,
  ): Truth {
    const links = this.links.companionsOf(instance, type, via);
    const isMissed = !this.estate.contents.isWhole && !links.some(({ isSure }) => isSure);
    const exists = (wanted?: Condition): Truth => {
      const found = some(links, (link) => both(this.meet(link, wanted), link.isSure || doubtOf(type, via)));
      return found === false && isMissed
        ? { reason: `The plan is incomplete, and may lack a ${type}.` }
        : found;
    };
    if (!holds) return not(exists(has));
    if (!isElsewhere) return exists(has);
    // One that the plan makes is the only one, so its settings still count.
    return !has || some([exists(has), not(exists())], (truth) => truth);
  }

  /** Whether one of the link's instances meets the condition. Many resources may share a link that is not sure. */
  private meet({ instances }: Link, has: Condition | undefined): Truth {
    if (!has) return instances.length > 0;
    const answers = remembered(this.settings, has, () => new Map<Link['instances'], Truth>());
    return remembered(answers, instances, () =>
      some(instances, (instance) => this.answer(has, { instance })),
    );
  }

  private used({ uses, via, has }: Use, { instance }: Subject, outer: Value): Truth {
    const truth = overBlocks(outer, via.split('.').slice(0, -1), false, (holder) =>
      overItems(itemsOf(fieldOf(holder, via.split('.').at(-1) ?? '')), false, (item) => {
        const names = isFields(item) ? ['id', 'name'] : [''];
        const links = names.flatMap((name) =>
          this.links.namedBy(
            instance,
            name ? `${via}.${name}` : via,
            name ? fieldOf(item, name) : item,
            uses,
          ),
        );
        return some(links, (link) =>
          both(
            this.meet(link, has),
            link.isSure ? this.isCurrent(isFields(item) ? fieldOf(item, 'version') : null, link) : UNSURE,
          ),
        );
      }),
    );
    return truth === UNSURE
      ? { reason: `Which ${uses}, or which version of it, ${via} names cannot be told before the apply.` }
      : truth;
  }

  /** The plan shows a resource as it will be, and not as it was in a version that a number pins. */
  private isCurrent(given: Value, { instances: [used] }: Link): Truth {
    return forAnyOption(referent(given), (version) => {
      if (version instanceof Unknown)
        return (version instanceof Attribute && version.instance === used) || UNSURE;
      if (!used || !isPrimitive(version) || !/^\d+$/.test(String(version))) return true;
      const latest = this.estate.bodyOf(used);
      const number = fieldOf(latest, this.estate.knowledge?.plans.latestVersion ?? '');
      return isPrimitive(number) && String(number) === String(version);
    });
  }
}

const doubtOf = (type: string, via: string): Truth => ({
  reason: `Whether the ${via} of a ${type} names this resource cannot be told before the apply.`,
});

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
