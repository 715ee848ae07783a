import type { BodyOf, resolveCalls } from '@forkless/contracts';
import { moduleId, namedVersion, parseAddress, Refusal, type ResolvedPolicy } from '@forkless/model';
import { rulesHash } from '@forkless/pipeline';
import { idList } from '@forkless/policy';
import type { Settings } from '@forkless/settings';
import { Inject, Injectable } from '@nestjs/common';
import { type Principal, SETTINGS, TokenAuthenticator } from '../core';
import { GitSourcesService } from '../upstreams/git-sources.service';
import { downloadPolicy } from './download-policy';
import { PolicyStore } from './policy.store';
import type { PolicyView } from './read-policy';

type ModuleCall = BodyOf<typeof resolveCalls>['calls'][number];

/** Most calls get the same rules, whose definitions can be megabytes. In one view, origin and id name a definition. */
function hashingOnce(): (policy: ResolvedPolicy) => string {
  const hashes = new Map<string, string>();
  return (policy) => {
    const rules = policy.rules.map((rule) => ({ ...rule, definition: rule.definition.id }));
    const key = JSON.stringify({ ...policy, rules });
    const hash = hashes.get(key) ?? rulesHash(policy);
    hashes.set(key, hash);
    return hash;
  };
}

@Injectable()
export class ResolveCallsService {
  constructor(
    private readonly policies: PolicyStore,
    private readonly tokens: TokenAuthenticator,
    private readonly gitSources: GitSourcesService,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async resolve(auth: Principal<'organization'>, { calls, git_sources }: BodyOf<typeof resolveCalls>) {
    const gitSources = await this.gitSources.identify(auth.organization, git_sources);
    const view = await this.policies.current(auth.organization);
    const teams = await this.tokens.teamsAt(auth, view.revision);
    const now = new Date();
    const hashOf = hashingOnce();
    const resolved = new Map<string, ResolvedPolicy | Refusal>();
    const { id = null, number = null } = view.baseline ?? {};
    return {
      snapshot: id !== null && number !== null ? { id, number } : null,
      waivers: view.waivers
        .filter(({ expiresAt }) => expiresAt > now)
        .map(({ id, target, expiresAt }) => ({ id, target, expires_at: expiresAt.toISOString() })),
      calls: calls.map((call) => {
        const key = JSON.stringify(call);
        const policy = resolved.get(key) ?? this.policyOf(view, call, teams, now);
        resolved.set(key, policy);
        return policy instanceof Refusal
          ? { rules_hash: null, refusal: policy.message }
          : { rules_hash: hashOf(policy), refusal: null };
      }),
      git_sources: gitSources,
    };
  }

  private policyOf(organization: PolicyView, call: ModuleCall, teams: readonly string[], now: Date) {
    try {
      const label = call.host.toLowerCase().replace(`.${this.settings.domain}`, '');
      const version = namedVersion(call.version) ?? call.version;
      const module = moduleId(parseAddress(call.module));
      const parameters = {
        version,
        addRules: idList(call.add_rules),
        ruleset: call.ruleset?.toLowerCase() ?? null,
        disable: idList(call.disable),
        mode: call.mode,
        fix: call.fix,
      };
      return downloadPolicy(organization, { label, module, version, parameters, teams }, now);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return error;
    }
  }
}
