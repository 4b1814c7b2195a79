export { act as handOff, inbox, resume as resumeWorkflow, tell } from '@confer/workflow/internal';
