import { request } from "node:http";
import { listen } from "../../infra/local/listen.js";

/** A loopback proxy in front of a test's own S3 server. It keeps the Host header, so signatures hold. */
export async function startProxy(target) {
  let rules = [];
  const seen = [];

  const server = await listen(async (incoming, response) => {
    const { method, url, headers } = incoming;
    const line = `${method} ${decodeURIComponent(url.split("?")[0])}`;
    seen.push(line);
    const rule = rules.find(({ pattern, times }) => times > 0 && pattern.test(line));
    if (rule) rule.times--;
    if (typeof rule?.fault === "number") {
      incoming.resume().on("end", () => response.writeHead(rule.fault).end());
      return;
    }
    if (typeof rule?.fault === "function") await rule.fault();

    const onward = request(target + url, { method, headers, agent: false }, (answer) => {
      response.writeHead(answer.statusCode, answer.headers).on("close", () => answer.destroy());
      if (rule?.fault !== "cut" && rule?.fault !== "stall") return answer.pipe(response);
      let left = Math.floor(answer.headers["content-length"] / 2);
      answer.on("data", (chunk) => {
        if (left <= 0) return;
        const part = chunk.subarray(0, left);
        left -= part.length;
        const last = left === 0;
        response.write(part, () => last && rule.fault === "cut" && response.destroy());
      });
    });
    incoming.pipe(onward.on("error", () => response.destroy()));
  }, 0);

  return {
    ...server,
    /** Each request as "METHOD /bucket/key". */
    seen,
    /** `fault` is a status to answer with, or "cut" or "stall" halfway through the body. */
    inject(pattern, fault, times = 1) {
      rules.push({ pattern, fault, times });
    },
    /** Holds the next matching request. Resolves, once it is held, to the function that lets it go. */
    hold: (pattern) => new Promise((held) => rules.push({ pattern, fault: () => new Promise(held), times: 1 })),
    reset() {
      rules = [];
      seen.length = 0;
    },
  };
}
