#!/usr/bin/env node
import { launch } from '../launch.js';

launch(['self', ...process.argv.slice(2)], 'vself');
