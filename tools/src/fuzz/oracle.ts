import { parse } from '@cdktn/hcl2json';

export type Verdict =
  | { readonly valid: true; readonly json: Record<string, unknown> | undefined }
  | { readonly valid: false; readonly reason: string };

/** What HashiCorp's own parser makes of a text. `json` is missing for valid HCL that has no JSON form. */
export async function askOracle(text: string): Promise<Verdict> {
  try {
    return { valid: true, json: await parse('fuzz.tf', text) };
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    return reason.startsWith('parse config') ? { valid: false, reason } : { valid: true, json: undefined };
  }
}
