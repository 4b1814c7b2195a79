export { type ConformanceTest, conformanceTests, type Fixture } from './conformance.js';
export type { ExpectedSession } from './expected.js';
export { type ReadBack, readHome } from './read-home.js';
