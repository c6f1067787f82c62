// The statement's numbers.
export const BALLS = 90;
export const STATEMENT_PLAYERS = 50;
export const STATEMENT_NAME_LENGTH = 20;

export const NAME = new RegExp(`^[a-z]{1,${STATEMENT_NAME_LENGTH}}$`);
export const NAME_RULE = `is not 1 to ${STATEMENT_NAME_LENGTH} lowercase letters`;
