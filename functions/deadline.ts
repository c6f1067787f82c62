import type { Context } from "aws-lambda";

/** The `Date.now()` at which work stops. It comes early enough to log and answer before Lambda stops the function. */
export function deadline(context: Context): number {
  const remaining = context.getRemainingTimeInMillis();
  return Date.now() + Math.floor(remaining - Math.min(remaining / 4, 3000));
}
