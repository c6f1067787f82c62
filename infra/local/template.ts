// What the local stack takes from template.yaml, so that the two cannot drift.
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { BUCKET, inProject } from "../root.js";

export interface FunctionSpec {
  name: string;
  /** The bundle, and the name of its export. */
  file: string;
  handler: string;
  timeoutSeconds: number;
  memoryMb: number;
  environment: Record<string, string>;
  /** As API Gateway writes them: "POST /solve", or "$default". */
  routes: string[];
  triggers: { event: string; prefix: string }[];
  retries: number;
}

interface EventProperties {
  Method?: string;
  Path?: string;
  Events?: string;
  Filter?: { S3Key: { Rules: { Name: string; Value: string }[] } };
}

interface FunctionProperties {
  CodeUri: string;
  Handler: string;
  Timeout: number;
  MemorySize: string;
  Environment?: { Variables: Record<string, string> };
  EventInvokeConfig?: { MaximumRetryAttempts: number };
  Events?: Record<string, { Type: string; Properties: EventProperties }>;
}

interface Template {
  Parameters: Record<string, { Default: string | number }>;
  Globals: { Function: FunctionProperties };
  Resources: Record<string, { Type: string; Properties: FunctionProperties }>;
}

const LOCAL_NAMES: Record<string, string> = { Bucket: BUCKET, "AWS::StackName": "local" };

/** Each !Ref is given its local name or its default. Other tags are left, as nothing that is read here uses them. */
function readTemplate(): Template {
  const yaml = readFileSync(inProject("template.yaml"), "utf8");
  const { Parameters }: Template = parse(yaml, { logLevel: "error" });
  const resolve = (Ref: string) => LOCAL_NAMES[Ref] ?? Parameters[Ref]?.Default.toString() ?? { Ref };
  return parse(yaml, { customTags: [{ tag: "!Ref", resolve }], logLevel: "error" });
}

export function functionNamed(name: string): FunctionSpec {
  const { Globals, Resources } = readTemplate();
  const names = Object.keys(Resources).filter((id) => Resources[id].Type === "AWS::Serverless::Function");
  if (!names.includes(name)) throw new Error(`there is no function "${name}"; the functions are ${names.join(", ")}`);
  const properties = { ...Globals.Function, ...Resources[name].Properties };
  const environment = { ...Globals.Function.Environment?.Variables, ...properties.Environment?.Variables };
  const unknown = Object.values<unknown>(environment).find((value) => typeof value === "object");
  if (unknown) throw new Error(`the local stack has no value for ${JSON.stringify(unknown)} in template.yaml`);
  const [module, handler] = properties.Handler.split(".");
  const events = (type: string): EventProperties[] =>
    Object.values(properties.Events ?? {}).flatMap(({ Type, Properties }) => (Type === type ? [Properties] : []));
  return {
    name,
    file: inProject(`${properties.CodeUri}/${module}.mjs`),
    handler,
    timeoutSeconds: properties.Timeout,
    memoryMb: Number(properties.MemorySize),
    environment,
    routes: events("HttpApi").map(({ Method, Path }) => (Path ? `${Method} ${Path}` : "$default")),
    triggers: events("S3").map(({ Events = "", Filter }) => ({
      event: Events,
      prefix: Filter?.S3Key.Rules.find(({ Name }) => Name === "prefix")?.Value ?? "",
    })),
    retries: properties.EventInvokeConfig?.MaximumRetryAttempts ?? 2,
  };
}
