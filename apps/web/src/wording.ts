export function plural(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

export function capitalized(text: string): string {
  return text.replace(/^./, (letter) => letter.toUpperCase());
}

/** `OUT_OF_ORDER` reads "out of order". */
export function inWords(code: string): string {
  return code.toLowerCase().replace(/[_-]/g, ' ');
}
