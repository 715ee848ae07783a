import type { Companion, Condition, Use } from '../../controls/condition';
import type { Link } from '../links/linker';
import { Links } from '../links/links';
import { remembered } from '../maps';
import type { Instance } from '../read/instances';
import type { Estate } from '../source/estate';
import { fieldOf, itemsOf } from '../values/collections';
import { Attribute, isFields, isPrimitive, referent, Unknown, type Value } from '../values/value';
import { overBlocks } from './blocks';
import { both, forAnyOption, not, overItems, some, UNSURE, type Truth } from './truth';

export interface Subject {
  readonly instance: Instance;
  /** A companion that the plan lacks is declared to exist elsewhere. */
  readonly isElsewhere?: boolean;
}

/** Answers the conditions that are about another resource: `companion` and `uses`. */
export class Relations {
  private readonly links: Links;
  private readonly settings = new Map<Condition, Map<Link['instances'], Truth>>();

  constructor(
    private readonly estate: Estate,
    private readonly meets: (instance: Instance, condition: Condition) => Truth,
  ) {
    this.links = new Links(estate);
  }

  companion(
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
    return remembered(answers, instances, () => some(instances, (instance) => this.meets(instance, has)));
  }

  used({ uses, via, has }: Use, { instance }: Subject, outer: Value): Truth {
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
