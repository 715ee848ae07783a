import { useStack } from './fixtures/stack';
import { keptEdits } from './kept-edits.journey';
import { longLists } from './long-lists.journey';
import { plainWords } from './plain-words.journey';
import { refusals } from './refusals.journey';
import { rivalEdits } from './rival-edits.journey';

useStack();

describe('refusals', refusals);
describe('kept edits', keptEdits);
describe('rival edits', rivalEdits);
describe('plain words', plainWords);
describe('long lists', longLists);
