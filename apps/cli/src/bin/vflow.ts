#!/usr/bin/env node
import { launch } from '../launch.js';

launch(['workflow', ...process.argv.slice(2)], 'vflow');
