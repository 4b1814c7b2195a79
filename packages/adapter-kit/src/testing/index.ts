export { type ConformanceTest, conformanceTests, type ExpectedSession, type Fixture } from './conformance.js';
export { type ReadBack, readHome } from './read-home.js';
