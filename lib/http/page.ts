import { formats } from "../problems/formats.js";
import { type Handler, ok } from "./message.js";

/**
 * Serves the page with the formats in it, and with a policy that lets its own script and styles run, and nothing else.
 * The script is known by its hash. The editor writes styles as it runs, so styles are known by a fresh nonce.
 */
export const getPage: Handler = async (_request, _parameter, resources) => {
  const nonce = crypto.randomUUID();
  const body = (await resources.page())
    .replace("<style", `<style nonce="${nonce}"`)
    .replace("<body", `<body data-formats="${encodeURIComponent(JSON.stringify(formats))}"`);
  const script = body.slice(body.indexOf(">", body.indexOf("<script")) + 1, body.indexOf("</script>"));
  const hash = Buffer.from(await crypto.subtle.digest("SHA-256", Buffer.from(script))).toString("base64");
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${hash}'`,
    `style-src 'nonce-${nonce}'`,
    "connect-src 'self'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ];
  return ok(body, { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy.join("; ") });
};
