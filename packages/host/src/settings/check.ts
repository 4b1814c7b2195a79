import { type Config, configSchema } from '@confer/protocol';
import { validate } from '../pure/validate.js';

export function checkConfig(saved: unknown, path: string): Config {
  const hint = 'correct the file, or remove the setting with `confer config unset <key>`';
  return validate(configSchema, saved, { code: 'invalid_config', subject: path, hint });
}
