/** Something that the operator must put right. Its message is printed as it is, without a stack. */
export class StartupError extends Error {
  override readonly name = 'StartupError';
}
