import { StartupError } from '@forkless/settings';
import { installChromium, installTestTools } from '@forkless/testing';

try {
  if (process.argv[2] === 'browser') installChromium();
  else installTestTools();
} catch (error) {
  console.error(error instanceof StartupError ? error.message : error);
  process.exitCode = 1;
}
