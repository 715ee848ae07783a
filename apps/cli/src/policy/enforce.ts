import { getBaseline } from '@forkless/contracts';
import { signedIn } from '../api/connection';
import { enforceDraft, type EnforceOptions } from '../baseline/enforce';
import { FileProblems } from '../files/config-file';
import type { Result } from '../program/result';
import { compare } from './compare';
import { problemsIn, readPolicyFolder } from './read-folder';

export async function enforce(dir: string, options: EnforceOptions): Promise<Result> {
  const folder = readPolicyFolder(dir);
  const problems = problemsIn(folder);
  if (problems.length > 0) throw new FileProblems(problems, 'Nothing was Enforced.');
  const server = await signedIn(options);
  // Read first: its tag then refuses any change that the comparison came too early to see.
  const state = await server.api(getBaseline, { params: { org: server.org } });
  const { pairs } = await compare(server, folder);
  const differing = pairs.flatMap(({ local, agree }) =>
    local && !agree
      ? { file: local.file, line: null, message: `The server does not have what ${local.file} says.` }
      : [],
  );
  if (differing.length > 0)
    throw new FileProblems(
      differing,
      'Nothing was Enforced. Compare with `forkless policy diff`, then push or pull.',
    );
  return enforceDraft(server.api, server.org, state, options);
}
