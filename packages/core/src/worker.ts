import { serveReads } from '@confer/sessions';
import { builtInAdapters } from './adapters.js';

void serveReads(builtInAdapters);
