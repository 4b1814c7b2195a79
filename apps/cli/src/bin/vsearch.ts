#!/usr/bin/env node
import { main } from '../main.js';

void main(['search', ...process.argv.slice(2)], 'vsearch');
