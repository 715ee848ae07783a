import { StartupError } from '@forkless/settings';
import { installTestTools } from '@forkless/testing';

try {
  installTestTools();
} catch (error) {
  console.error(error instanceof StartupError ? error.message : error);
  process.exitCode = 1;
}
