export default class SkipReporter {
  onTestRunEnd(modules) {
    const reasons = new Map();
    for (const test of modules.flatMap((module) => [...module.children.allTests('skipped')])) {
      const { note } = test.result();
      if (note) reasons.set(note, (reasons.get(note) ?? 0) + 1);
    }
    for (const [reason, amount] of reasons) console.log(`Skipped ${amount}: ${reason}`);
  }
}
