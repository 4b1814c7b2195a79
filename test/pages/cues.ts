// What the stand-in agents do in the manual's examples. stand-in.cjs says how a cue is chosen.

const ROUNDS_EACH_PRICE = `const toCents = (amount) => Math.round(amount * 100);
exports.total = (items) => items.reduce((sum, item) => sum + toCents(item.price), 0) / 100;
`;
const ROUNDS_THE_SUM = `const roundToCents = (amount) => Math.round(amount * 100) / 100;
exports.total = (items) => roundToCents(items.reduce((sum, item) => sum + item.price, 0));
`;

/** A planner, an executor and a reviewer who sends the work back once. */
export const ROUNDING = {
  'Round cart totals to cents': {
    run: [
      'cat cart.js',
      "vflow dispatch --text 'Make total() in cart.js return whole cents. Leave check.js as it is.'",
    ],
    say: 'I have handed the work over.',
  },
  'Leave check.js as it is.': {
    write: { 'cart.js': ROUNDS_EACH_PRICE },
    run: ["vtell --report --text 'total() now adds up each price in cents.'"],
    say: 'Done.',
  },
  'adds up each price in cents.': {
    run: ["vflow dispatch --text 'Three items at 0.333 now come to 0.99. Round the sum once, not each price.'"],
    say: 'I have asked for a change.',
  },
  'Round the sum once, not each price.': {
    write: { 'cart.js': ROUNDS_THE_SUM },
    run: ["vtell --report --text 'total() now rounds the sum once.'"],
    say: 'Done.',
  },
  'now rounds the sum once.': {
    run: ["vflow accept --text 'Three items at 0.333 come to 1.00.'"],
    say: 'Accepted.',
  },
  'come to 1.00.': {
    run: ["vflow finish --text 'Cart totals are rounded to cents, once, after adding up.'"],
    say: 'Finished.',
  },
};

export const ANSWERS = {
  'why did we decide against RabbitMQ?': {
    say: `A job in a Postgres table commits with its order, and RabbitMQ would need an outbox table as well
(7b3e91d4 msg 3). It would not have prevented the duplicate emails either (019eb61d msg 3).`,
  },
  'why did we drop the cache?': { say: 'It saved 2 ms a request, and showed stale prices (019eb0c4 msg 3).' },
  'was the cache worth it?': { say: 'No. It saved 2 ms a request, and showed stale prices (msg 3).' },
};

export const NOTES_APP = {
  'Plan a one-page README': { say: 'Three sections: what it is, installing, and writing a first note.' },
  'First read the whole briefing': {
    write: { 'README.md': '# Notes\n' },
    say: 'I have written the README as planned.',
  },
};

export const CHORES = {
  'Start a changelog': {
    write: { 'CHANGELOG.md': '# 2.4\n\n- Cart totals are rounded once.\n' },
    say: 'I have started CHANGELOG.md, with the changes in 2.4.',
  },
  'Add the MIT licence': {
    write: { LICENSE: 'MIT License\n' },
    run: ["vtell --report --text 'LICENSE now holds the MIT licence.'"],
  },
  'First read the whole briefing': { say: 'I will carry on.' },
};
