export interface Backend {
  /** Undefined when nothing is stored under the key. */
  read(key: string): Promise<Buffer | undefined>;
  /** All or nothing. It replaces what was there, which is how a corrupt blob is mended. */
  write(key: string, bytes: Uint8Array, options: { readonly mustOutlastCrash: boolean }): Promise<void>;
  delete(key: string): Promise<void>;
}
