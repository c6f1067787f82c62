// What the local stack takes from template.yaml, so that the two cannot drift.
import { readFileSync } from "node:fs";
import { parse, type ScalarTag } from "yaml";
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
  MemorySize: { Ref: string };
  Environment?: { Variables: Record<string, string | { Ref: string }> };
  EventInvokeConfig?: { MaximumRetryAttempts: number };
  Events?: Record<string, { Type: string; Properties: EventProperties }>;
}

interface Template {
  Parameters: Record<string, { Default: string | number }>;
  Globals: { Function: FunctionProperties };
  Resources: Record<string, { Type: string; Properties: FunctionProperties }>;
}

const REF: ScalarTag = { tag: "!Ref", resolve: (name) => ({ Ref: name }) };

export function readFunctions(): FunctionSpec[] {
  // Other tags than !Ref are left unresolved, as nothing that is read here uses them.
  const template: Template = parse(readFileSync(inProject("template.yaml"), "utf8"), {
    customTags: [REF],
    logLevel: "error",
  });
  const globals = template.Globals.Function;

  function resolve(value: string | { Ref: string }): string {
    if (typeof value !== "object") return String(value);
    if (template.Resources[value.Ref]?.Type === "AWS::S3::Bucket") return BUCKET;
    if (value.Ref === "AWS::StackName") return "local";
    if (value.Ref in template.Parameters) return String(template.Parameters[value.Ref].Default);
    throw new Error(`the local stack has no value for ${JSON.stringify(value)} in template.yaml`);
  }

  return Object.entries(template.Resources)
    .filter(([, { Type }]) => Type === "AWS::Serverless::Function")
    .map(([name, { Properties: own }]) => {
      const properties = { ...globals, ...own };
      const variables = { ...globals.Environment?.Variables, ...own.Environment?.Variables };
      const [module, handler] = properties.Handler.split(".");
      const events = (type: string): EventProperties[] =>
        Object.values(own.Events ?? {}).flatMap(({ Type, Properties }) => (Type === type ? [Properties] : []));
      return {
        name,
        file: inProject(`${properties.CodeUri}/${module}.mjs`),
        handler,
        timeoutSeconds: properties.Timeout,
        memoryMb: Number(resolve(properties.MemorySize)),
        environment: Object.fromEntries(Object.entries(variables).map(([key, value]) => [key, resolve(value)])),
        routes: events("HttpApi").map(({ Method, Path }) => (Path ? `${Method} ${Path}` : "$default")),
        triggers: events("S3").map(({ Events = "", Filter }) => ({
          event: Events,
          prefix: Filter?.S3Key.Rules.find(({ Name }) => Name === "prefix")?.Value ?? "",
        })),
        retries: properties.EventInvokeConfig?.MaximumRetryAttempts ?? 2,
      };
    });
}

export function functionNamed(name: string): FunctionSpec {
  const functions = readFunctions();
  const spec = functions.find((candidate) => candidate.name === name);
  if (!spec)
    throw new Error(`there is no function "${name}"; the functions are ${functions.map((f) => f.name).join(", ")}`);
  return spec;
}
