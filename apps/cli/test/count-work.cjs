// Preloaded into a command, to note at its end what it has loaded and how much of the transcripts it has read.
const fs = require('node:fs');

const { readFileSync, writeFileSync } = fs;
const isTranscript = (path) => String(path).endsWith('.jsonl');
const transcripts = new Set();
let transcriptBytes = 0;

function watch(owner, name, onResult) {
  const original = owner[name];
  owner[name] = function watched(...args) {
    const result = original.apply(this, args);
    if (result instanceof Promise)
      result.then(
        (value) => onResult(value, ...args),
        () => {},
      );
    else onResult(result, ...args);
    return result;
  };
}

function countFile(content, path) {
  if (isTranscript(path)) transcriptBytes += content.length;
}

watch(fs, 'readFileSync', countFile);
watch(fs.promises, 'readFile', countFile);
watch(fs, 'openSync', (descriptor, path) => {
  if (isTranscript(path)) transcripts.add(descriptor);
  else transcripts.delete(descriptor);
});
watch(fs, 'readSync', (bytes, descriptor) => {
  if (transcripts.has(descriptor)) transcriptBytes += bytes;
});
watch(fs.promises, 'open', (handle, path) => {
  if (!isTranscript(path)) return;
  watch(handle, 'read', ({ bytesRead }) => {
    transcriptBytes += bytesRead;
  });
});

process.on('exit', () => {
  const files = Object.keys(require.cache).filter((file) => file !== __filename && file.endsWith('.cjs'));
  const code = files.map((file) => readFileSync(file, 'utf8')).join('');
  const work = { modules: files.length, codeBytes: code.length, loadsZod: code.includes('$ZodType'), transcriptBytes };
  writeFileSync(process.env.WORK_FILE, JSON.stringify(work));
});
