// On Linux a container cannot reach the host's loopback, only the host's address on Docker's bridge.
import { once } from "node:events";
import { connect, createServer, isIP, type Socket } from "node:net";
import { pipeline } from "node:stream";
import spawn from "cross-spawn";
import { LOOPBACK } from "../root.js";

export type CloseBridge = () => void;

function dockerBridge(): string | undefined {
  if (process.platform !== "linux") return undefined;
  const args = ["network", "inspect", "bridge", "--format", "{{range .IPAM.Config}}{{.Gateway}} {{end}}"];
  const { stdout } = spawn.sync("docker", args, { encoding: "utf8", timeout: 5000 });
  return stdout?.split(/\s/).find((word) => isIP(word) === 4);
}

/** Passes connections to a port of `address` on to that port of loopback. */
export async function bridgeAt(address: string, port: number): Promise<CloseBridge> {
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket);
    pipeline(socket, connect(port, LOOPBACK), socket, () => sockets.delete(socket));
  });
  await once(server.listen(port, address), "listening");
  console.error(`Until this stops, any container can use the bucket, unsigned, at ${address}:${port}.`);
  return () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
}

/** Opens a port to containers where they need it. There is nothing to do under Docker Desktop, or if it is open. */
export async function bridgeIfNeeded(port: number): Promise<CloseBridge | undefined> {
  const address = dockerBridge();
  if (!address) return undefined;
  return bridgeAt(address, port).catch((error) => {
    if (error.code !== "EADDRNOTAVAIL" && error.code !== "EADDRINUSE") throw error;
    return undefined;
  });
}
