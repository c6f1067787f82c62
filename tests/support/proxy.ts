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
      incoming.resume().on("end", () => response.writeHead(rule.fault).end(rule.page));
      return;
    }
    if (typeof rule?.fault === "function") await rule.fault();

    const onward = request(target + url, { method, headers, agent: false }, (answer) => {
      let left = Math.floor(answer.headers["content-length"] / 2);
      if (rule?.fault === "end") delete answer.headers["content-length"];
      response.writeHead(answer.statusCode, answer.headers).on("close", () => answer.destroy());
      if (typeof rule?.fault !== "string") return answer.pipe(response);
      answer.on("data", (chunk) => {
        if (left <= 0) return;
        const part = chunk.subarray(0, left);
        left -= part.length;
        const last = left === 0;
        response.write(part, () => last && rule.fault === "cut" && response.destroy());
        if (last && rule.fault === "end") response.end();
      });
    });
    incoming.pipe(onward.on("error", () => response.destroy()));
  }, 0);

  return {
    ...server,
    /** Each request as "METHOD /bucket/key". */
    seen,
    /**
     * `fault` is a status to answer with, and `page` its body. Halfway through the real body, "cut" drops the
     * connection, "stall" goes silent, and "end" ends a body whose length was not given.
     */
    inject(pattern, fault, times = 1, page = "") {
      rules.push({ pattern, fault, times, page });
    },
    /** Holds the next matching request. Resolves, once it is held, to the function that lets it go. */
    hold: (pattern) => new Promise((held) => rules.push({ pattern, fault: () => new Promise(held), times: 1 })),
    reset() {
      rules = [];
      seen.length = 0;
    },
  };
}
