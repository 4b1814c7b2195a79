#!/usr/bin/env node
import { launch } from '../launch.js';

launch(['stat', ...process.argv.slice(2)], 'vstat');
