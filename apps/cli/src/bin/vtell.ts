#!/usr/bin/env node
import { launch } from '../launch.js';

launch(['tell', ...process.argv.slice(2)], 'vtell');
