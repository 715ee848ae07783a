let spinning = false;

/** On a terminal only. Work that is already under a spinner gets no second one. */
export async function withSpinner<T>(text: string, work: () => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY || spinning) return work();
  spinning = true;
  const { default: createSpinner } = await import('yocto-spinner');
  const spinner = createSpinner({ text }).start();
  try {
    return await work();
  } finally {
    spinner.stop();
    spinning = false;
  }
}
