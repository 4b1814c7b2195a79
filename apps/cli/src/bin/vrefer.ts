#!/usr/bin/env node
import { main } from '../main.js';

void main(['refer', ...process.argv.slice(2)], 'vrefer');
