#!/usr/bin/env node
import { launch } from '../launch.js';

launch(['refer', ...process.argv.slice(2)], 'vrefer');
