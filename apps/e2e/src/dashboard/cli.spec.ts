import { clientLogin } from './client-login.journey';
import { useStack } from './fixtures/stack';

useStack();

describe('logging a client in', clientLogin);
