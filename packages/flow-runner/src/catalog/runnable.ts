// Which parties of a flow Confer can play, and what it lacks for the others.
import { isForm } from '@confer/flow';
import { count } from '@confer/host';
import { ConferError, type Flow, type Step } from '@confer/protocol';
import { type Outline, withScripts } from '../published/flow.js';

export const SCRIPTS_HINT = 'let its scripts run, with --scripts or `confer config set flows.scriptFolders <folder>`';

export function allSteps(flow: Flow): Step[] {
  return [...flow.sequence, ...flow.extraSequence];
}

export function partiesOf({ profile }: Flow): string[] {
  return profile.parties.map(({ name }) => name);
}

/** What Confer lacks to play a party. */
export function lacksToPlay(flow: Outline, role: string): string[] {
  const own = allSteps(flow).filter(({ owner }) => owner === role);
  if (flow.published) {
    const { emptySteps, generatedSteps, runsScripts } = flow.published;
    const lacks = own.flatMap(({ key, type }) =>
      emptySteps.includes(key) ? `step ${key} has no ${isForm(type) ? 'usable formHtml' : 'defaultPayload'}` : [],
    );
    const generated = runsScripts ? [] : own.filter(({ key }) => generatedSteps.includes(key));
    return generated.length > 0 ? [...lacks, `scripts make ${count(generated.length, 'payload')} of ${role}`] : lacks;
  }
  const lacks = own.flatMap(({ key, type, payload, form }) => {
    if (isForm(type)) return form?.fields.length ? [] : `step ${key} has no form.fields`;
    return payload ? [] : `step ${key} has no payload template`;
  });
  const keys = allSteps(flow).map(({ key }) => key);
  return new Set(keys).size < keys.length ? [...lacks, 'two steps have the same key'] : lacks;
}

export function rolesOf(flow: Outline): { plays: string[]; plays_with_scripts: string[] } {
  const playable = (played: Outline): string[] =>
    partiesOf(flow).filter((party) => lacksToPlay(played, party).length === 0);
  const plays = playable(flow);
  return { plays, plays_with_scripts: playable(withScripts(flow, true)).filter((party) => !plays.includes(party)) };
}

export function assertPlayable(flow: Outline, role: string): void {
  const lacks = lacksToPlay(flow, role);
  if (lacks.length === 0) return;
  const hint = rolesOf(flow).plays_with_scripts.includes(role) ? SCRIPTS_HINT : 'add them to the definition';
  throw new ConferError(
    'validation_error',
    `Confer cannot play ${role} in ${flow.id}: ${lacks.slice(0, 20).join('; ')}`,
    { hint },
  );
}
