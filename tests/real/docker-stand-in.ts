// Answers the few Docker calls of `sam local` on loopback. A "container" is a Node process that runs lambda-emulator.mjs.
// As on Linux, host.docker.internal resolves only with --add-host, and then to the bridge, which is not 127.0.0.1.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { inProject } from "../../infra/root.js";

const [BRIDGE, NOWHERE] = ["127.0.0.2", "127.0.0.3"];

function start(container) {
  const { Env, HostConfig } = container.spec;
  const host = HostConfig.ExtraHosts?.some((entry) => entry.startsWith("host.docker.internal:")) ? BRIDGE : NOWHERE;
  const env = Object.fromEntries(Env.map((entry) => entry.replace("host.docker.internal", host).split(/=(.*)/s)));
  if (!/^(http:\/\/127\.|$)/.test(env.AWS_ENDPOINT_URL_S3 ?? "")) throw new Error("the S3 endpoint is not on loopback");
  const port = Object.values(HostConfig.PortBindings)[0][0].HostPort;
  container.child = spawn(process.execPath, [inProject("tests/real/lambda-emulator.mjs"), port], {
    cwd: HostConfig.Binds[0].split(":")[0],
    env: { ...env, AWS_ENDPOINT_URL: `http://${NOWHERE}:1`, AWS_EC2_METADATA_DISABLED: "true" },
  });
  const forward = async (bytes) => {
    const header = Buffer.from([1, 0, 0, 0, 0, 0, 0, 0]);
    header.writeUInt32BE(bytes.length, 4);
    (await container.attached).write(Buffer.concat([header, bytes]));
  };
  for (const stream of [container.child.stdout, container.child.stderr]) stream.on("data", forward);
}

function stop(container) {
  container.child?.kill();
  container.attached.then((socket) => socket.end());
}

export async function startDockerStandIn() {
  const containers = new Map();
  const images = [];

  function answer(path, body) {
    const [, kind, id, action] = path.split("/");
    const fixed = {
      _ping: "OK",
      version: { ApiVersion: "1.44", Version: "stand-in" },
      info: {},
      images: { Id: "sha256:0", RepoTags: [], RepoDigests: ["image@sha256:0"], Config: {} },
      distribution: { Descriptor: { digest: "sha256:0" } },
      networks: { Name: "bridge", IPAM: { Config: [{ Gateway: BRIDGE }] } },
    };
    if (kind in fixed) return fixed[kind];
    if (id === "json") return [];
    if (id === "create") {
      const Id = randomUUID().replaceAll("-", "");
      const container = { spec: JSON.parse(body) };
      container.attached = new Promise((attach) => Object.assign(container, { attach }));
      containers.set(Id, container);
      images.push(container.spec.Image);
      return { Id };
    }
    const container = containers.get(id);
    if (!container) return undefined;
    const Running = Boolean(container.child);
    if (action === "json")
      return { Id: id, Config: { Tty: false }, State: { Status: Running ? "running" : "created", Running } };
    (action === "start" ? start : stop)(container);
    return {};
  }

  const server = createServer(async (request, response) => {
    const result = answer(request.url.replace(/^\/v[\d.]+|\?.*/g, ""), await text(request));
    response.writeHead(result ? 200 : 404, { "content-type": "application/json" });
    response.end(JSON.stringify(result ?? { message: "not found" }));
  });
  server.on("upgrade", (request, socket) => {
    socket.on("error", () => {});
    socket.write(
      "HTTP/1.1 101 UPGRADED\r\nContent-Type: application/vnd.docker.raw-stream\r\nConnection: Upgrade\r\nUpgrade: tcp\r\n\r\n",
    );
    // The client's HTTP parser would swallow frames that arrive with the header.
    setTimeout(() => containers.get(request.url.match(/containers\/(\w+)/)[1]).attach(socket), 100);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    host: `tcp://127.0.0.1:${server.address().port}`,
    /** Each image that a container was made from. */
    images,
    close() {
      containers.forEach(stop);
      server.close().closeAllConnections();
    },
  };
}
