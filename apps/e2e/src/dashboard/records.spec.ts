import { administration } from './administration.journey';
import { useStack } from './fixtures/stack';
import { records } from './records.journey';

useStack();

describe('records', records);
describe('administration', administration);
