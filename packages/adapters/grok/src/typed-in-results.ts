// The answers to grok's questions, and the comments on its plan, are saved only inside sentences for the model.

/** The tools whose result is a person's answer. */
export const ASKING_TOOL = /^(ask_?(user_?)?question|exit_?plan_?mode)$/i;

const PLAN_FEEDBACK =
  /^The user (wants to revise the plan\. The user said|approved the plan with the following review comments):/;
const ANSWERS = 'User has answered your questions: ';
const ANSWERS_END = ". You can now continue with the user's answers in mind.";
const ANSWERS_BY_ID = 'User questions responses:';
const NOTES = ' user notes: ';

/** What a person gave in answer to an `ASKING_TOOL`, which may be nothing. */
export function answerIn(result: string): string {
  if (result.startsWith(ANSWERS)) return quotedAnswers(result.replace(ANSWERS_END, '')).join('\n');
  if (result.startsWith(ANSWERS_BY_ID)) {
    return result.slice(ANSWERS_BY_ID.length).replace(/^Question \S+: (Selected option\(s\) )?/gm, '');
  }
  // An interview that was cut short lists the answers so far.
  const partial = [...result.matchAll(/^ {2}Answer: (.*)$/gm)].map(([, answer]) => answer);
  return planFeedbackIn(result) ?? partial.join('\n');
}

export function planFeedbackIn(text: string): string | undefined {
  return PLAN_FEEDBACK.test(text) ? text.replace(PLAN_FEEDBACK, '').trim() : undefined;
}

/** Reads `"question"="choice" user notes: words, "question"="choice"`, in which nothing is escaped. */
function quotedAnswers(list: string): string[] {
  const pieces = list.split('"="').slice(1);
  return pieces.flatMap((piece, at) => {
    const nextQuestion = at < pieces.length - 1 ? piece.lastIndexOf(', "') : -1;
    const entry = nextQuestion < 0 ? piece : piece.slice(0, nextQuestion);
    const [choice = ''] = entry.split(/"(?:$| selected preview:| user notes: )/, 1);
    const notesAt = entry.indexOf(NOTES);
    if (notesAt < 0) return [choice];
    const notes = entry.slice(notesAt + NOTES.length);
    // This option is only the way to the field for a note.
    return choice === 'Other' ? [notes] : [choice, notes];
  });
}
