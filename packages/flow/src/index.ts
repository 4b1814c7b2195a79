export { checkFlow, type Fault, parseFlow } from './definition.js';
export { inputsOf } from './inputs.js';
export { ackOf, beckn, refusalOf } from './profile.js';
export { project } from './project.js';
export { isForm } from './steps.js';
