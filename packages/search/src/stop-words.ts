// The words that carry a sentence's grammar and none of its subject. Ranking ignores them; an exact match does not.

const ENGLISH = `a about above after again all also am an and any anyone anything are aren as at be because been before
  being below between both but by can cannot could couldn d did didn do does doesn doing don during each else ever for
  from had hadn has hasn have haven having he her here hers him his how i if in into is isn it its itself just ll m many
  may me might more most much must my myself no nor not of on once only onto or other our ours out over own please re s
  same shall she should shouldn so some someone something such t than that the their theirs them then there these they
  this those through to too under until up us ve very was wasn we were weren what when where whether which while who
  whom whose why will with won would wouldn you your yours`;

const CHINESE = `的 了 吗 嗎 呢 吧 啊 是 在 和 与 與 或 把 被 给 給 对 對 从 從 都 也 就 还 還 又 要 会 會 能 有 没 沒 不 过 過 着 著
  我 你 他 她 它 们 們 这 這 那 哪 谁 誰 个 個 为 為 请 請 里 裡 我们 我們 你们 你們 他们 他們 这个 這個 那个 那個 哪个 哪個
  哪些 这些 這些 那些 哪里 哪裡 这里 這裡 那里 那裡 什么 什麼 为什么 為什麼 为何 為何 怎么 怎麼 怎样 怎樣 如何 是否 多少
  可以 没有 沒有 一个 一個 一下 因为 因為 所以 但是 如果 还是 還是 以及 关于 關於 时候 時候`;

const JAPANESE = '私 私たち 僕 我々 何 誰 何故';

const STOP_WORDS = new Set(`${ENGLISH} ${CHINESE} ${JAPANESE}`.split(/\s+/));
/** Japanese writes its particles, endings and question words in this script. */
const ONLY_HIRAGANA = /^[\u3041-\u309f]+$/;

/** Takes a folded word. */
export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word) || ONLY_HIRAGANA.test(word);
}
