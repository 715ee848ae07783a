import { useStack } from './fixtures/stack';
import { impact } from './impact.journey';
import { previewedLines } from './previewed-lines.journey';
import { sourceLines } from './source-lines.journey';

useStack();

describe("a preview's source lines", previewedLines);
describe('source lines on screen', sourceLines);
describe('the impact report', impact);
