import { type Permission, pipelineScopes, rolePermissions } from '@forkless/model';
import type { SourceForm } from './access-rule';
import type { Principal } from './principal';

/** How to make the client send a token. With one stored, `terraform login` is refused, or its token may lose. */
export function whereTokensGo(form: SourceForm, oneWasSent: boolean, publicUrl: string): string {
  if (form === 'url') {
    return "A URL source sends a token only from .netrc, so it needs the line 'machine HOST login forkless password TOKEN' there, where HOST includes any port. The first line for a HOST wins.";
  }
  return oneWasSent
    ? `Run forkless login ${publicUrl}, or replace the token that wins: a TF_TOKEN_ variable, else the last file in ~/.terraform.d that has one, such as forkless.tfrc, else the last credentials block in .terraformrc.`
    : `Run forkless login ${publicUrl} or terraform login for this host, or give a token in .terraformrc or a TF_TOKEN_ variable.`;
}

/** Why a caller lacks a permission. Where a role is the cause, another token of the same person would not help. */
export function whyDenied(
  { token, user, organization }: Principal<'organization'>,
  needed: Permission,
): string {
  const { slug } = organization;
  if (!token) return `This needs the ${needed} permission, which your role lacks. Ask an admin of ${slug}.`;
  const role = token.makerRole;
  const roleAllows = role !== null && rolePermissions[role].includes(needed);
  // A service token may download and upload whatever becomes of its maker.
  if (roleAllows || (!user && pipelineScopes.includes(needed)))
    return `The access token lacks the ${needed} scope. Use a token that has it.`;
  if (user)
    return `Your role in ${slug} is ${role}, which lacks the ${needed} permission. Ask an admin of ${slug} for a role that has it, then make a new token.`;
  const cause = role ? `whose role in ${slug} is ${role}` : `who has left ${slug}`;
  return `This needs the ${needed} permission, and a service token can do no more than its maker, ${cause}. Ask someone who has it for a new token.`;
}
