import type { Handler } from "./message.js";

/** Serves the page with a policy that lets its own script and style run, by their hashes, and nothing else. */
export const getPage: Handler = async (_request, _parameter, resources) => {
  const body = await resources.page();
  const hashOf = async (tag: string): Promise<string> => {
    const content = body.slice(body.indexOf(">", body.indexOf(`<${tag}`)) + 1, body.indexOf(`</${tag}>`));
    return `'sha256-${Buffer.from(await crypto.subtle.digest("SHA-256", Buffer.from(content))).toString("base64")}'`;
  };
  const policy = [
    "default-src 'none'",
    `script-src ${await hashOf("script")}`,
    `style-src ${await hashOf("style")}`,
    "connect-src 'self'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ];
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy.join("; ") };
  return { status: 200, headers, body };
};
