// Nearly every published script is the editor's empty template. Telling those apart lets their flows run with no engine.

const COMMENTS = /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*/g;
const RETURNS_ITS_PAYLOAD = /^(?:async)?functiongenerate\((\w+)(?:,\w+)?\)\{return\1;?\};?$/;
const ALWAYS_AGREES =
  /^(?:async)?function\w+\([\w,]*\)\{return\{valid:true(?:,\w+:(?:\d+|"[^"\\]*"|'[^'\\]*'))*,?\};?\};?$/;

export function decoded(base64: string | null | undefined): string {
  return Buffer.from(base64 ?? '', 'base64').toString();
}

export function generatorIn(base64: string | null | undefined): string | undefined {
  return sourceUnless(RETURNS_ITS_PAYLOAD, decoded(base64));
}

export function checkIn(base64: string | null | undefined): string | undefined {
  return sourceUnless(ALWAYS_AGREES, decoded(base64));
}

function sourceUnless(template: RegExp, source: string): string | undefined {
  const code = source.replace(COMMENTS, '').replace(/\s+/g, '');
  return code === '' || template.test(code) ? undefined : source;
}
