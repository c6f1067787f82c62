/** In base64, with the rest of the event, this fits Lambda's 6 MiB. */
export const MAX_BODY_BYTES = 3 * 2 ** 20;

/** Lambda's limit on a response, which counts it as encoded in JSON. */
export const MAX_RESPONSE_BYTES = 6 * 2 ** 20;
