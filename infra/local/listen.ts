import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { LOOPBACK } from "../root.js";

export interface Listening {
  url: string;
  close(): Promise<void>;
}

/** Serves on a port; 0 takes a free one. */
export async function listen(listener: RequestListener, port: number): Promise<Listening> {
  // A client may reuse an idle connection just as the server drops it, so idle ones are left open.
  const server = createServer({ requestTimeout: 0, keepAliveTimeout: 0 }, listener).listen(port, LOOPBACK);
  await once(server, "listening");
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

export function portNumber(flag: string, text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new Error(`--${flag} needs a port from 0 to 65535`);
  return Number(text);
}

export const isPortTaken = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === "EADDRINUSE";
