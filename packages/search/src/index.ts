export { type Corpus, type CorpusSession, type Postings, TITLE, type ToolText } from './corpus.js';
export { findPassages, type Passage } from './excerpts.js';
export { fileTag } from './files.js';
export { fold } from './fold.js';
export { planSearch, type SearchPlan } from './plan.js';
export { DEFAULT_LIMIT, roomForClosest, search } from './search.js';
export { mayBeMisspelt } from './spelling.js';
export { wordsOf } from './words.js';
