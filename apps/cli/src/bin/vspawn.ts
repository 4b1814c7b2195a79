#!/usr/bin/env node
import { launch } from '../launch.js';

launch(['spawn', ...process.argv.slice(2)], 'vspawn');
