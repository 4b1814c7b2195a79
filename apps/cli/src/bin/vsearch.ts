#!/usr/bin/env node
import { launch } from '../launch.js';

launch(['search', ...process.argv.slice(2)], 'vsearch');
