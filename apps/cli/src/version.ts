declare const CONFER_VERSION: string;

/** The build puts it in. */
export const version = CONFER_VERSION;
