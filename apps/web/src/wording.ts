export function plural(amount: number, noun: string, nouns = `${noun}s`): string {
  return `${amount.toLocaleString('en')} ${amount === 1 ? noun : nouns}`;
}

export function capitalized(text: string): string {
  return text.replace(/^./, (letter) => letter.toUpperCase());
}

/** `OUT_OF_ORDER` reads "out of order". */
export function inWords(code: string): string {
  return code.toLowerCase().replace(/[_-]/g, ' ');
}
