import { describe, expect, test } from "vitest";
import { BUCKET_ARN, deployed } from "./deployed.js";

function routesBySecurity({ Resources }) {
  const routes = { open: [], iam: [] };
  for (const [path, item] of Object.entries(Resources.Api.Properties.Body.paths)) {
    for (const [method, operation] of Object.entries(item)) {
      expect(operation["x-amazon-apigateway-integration"].payloadFormatVersion).toBe("2.0");
      const iam = JSON.stringify(operation.security) === '[{"AWS_IAM":[]}]';
      routes[iam ? "iam" : "open"].push(path === "$default" ? path : `${method} ${path}`);
    }
  }
  return { open: routes.open.sort(), iam: routes.iam.sort() };
}

const ALWAYS_IAM = ["$default", "get /files/{name+}", "get /uploads/{id}", "post /uploads", "put /files/{name+}"];
const PREFLIGHT = "options /{proxy+}";
const ORIGINS = ["https://a.example", "https://b.example"];
const NO_STORAGE = [
  ...["head /", "head /health"],
  ...["get /", "get /formats", "get /health", "get /openapi.json", "get /tests/{format}"],
  ...["post /check", "post /explain", "post /mark", "post /solve", "post /validate"],
].sort();

describe.each([
  [{}, { open: [], iam: [...ALWAYS_IAM, ...NO_STORAGE, PREFLIGHT].sort() }],
  [{ PublicApi: "true" }, { open: NO_STORAGE, iam: [...ALWAYS_IAM, PREFLIGHT].sort() }],
  [
    { PublicApi: "true", AllowedOrigins: ORIGINS.join() },
    { open: [...NO_STORAGE, PREFLIGHT].sort(), iam: ALWAYS_IAM },
  ],
])("with the parameters %j", (parameters, expected) => {
  const template = deployed(parameters);

  test("just the right routes need IAM", () => {
    expect(routesBySecurity(template)).toEqual(expected);
  });

  test("the API and the bucket allow just the origins that are named", () => {
    const { Api, Bucket } = template.Resources;
    const origins = parameters.AllowedOrigins && ORIGINS;
    expect(Api.Properties.Body["x-amazon-apigateway-cors"].allowOrigins).toEqual(origins);
    expect(Bucket.Properties.CorsConfiguration.CorsRules?.[0].AllowedOrigins).toEqual(origins);
  });

  test("the API is throttled", () => {
    const [stage] = Object.values(template.Resources).filter(({ Type }) => Type === "AWS::ApiGatewayV2::Stage");
    expect(stage.Properties.DefaultRouteSettings).toEqual({ ThrottlingRateLimit: 20, ThrottlingBurstLimit: 40 });
  });
});

describe("the resources", () => {
  const { Resources, Outputs } = deployed();
  const on = (resource, ...actions) => actions.map((action) => `${action} ${resource}`);
  const ANSWERING = [
    ...on(`${BUCKET_ARN}/input/*`, "s3:GetObject"),
    ...on(`${BUCKET_ARN}/output/*`, "s3:PutObject", "s3:DeleteObject", "s3:AbortMultipartUpload"),
    ...on(BUCKET_ARN, "s3:ListBucket"),
  ];

  test.each([
    ["UploadFunctionRole", [...ANSWERING, ...on("<FailedEvents.Arn>", "sqs:SendMessage")]],
    ["BatchFunctionRole", ANSWERING],
    [
      "ApiFunctionRole",
      [...ANSWERING, ...on(`${BUCKET_ARN}/input/*`, "s3:PutObject"), ...on(`${BUCKET_ARN}/output/*`, "s3:GetObject")],
    ],
    [
      "BatchJobRole",
      [
        ...on("<BatchFunction.Arn>", "lambda:InvokeFunction"),
        ...on(BUCKET_ARN, "s3:PutInventoryConfiguration"),
        ...on(`${BUCKET_ARN}/batch/*`, "s3:GetObject", "s3:GetObjectVersion", "s3:PutObject"),
      ],
    ],
  ])("%s may do this and no more", (role, expected) => {
    const { Policies, ManagedPolicyArns = [] } = Resources[role].Properties;
    const grants = Policies.flatMap(({ PolicyDocument }) => PolicyDocument.Statement).flatMap(({ Action, Resource }) =>
      on(Resource, ...[Action].flat()),
    );
    expect(grants.sort()).toEqual(expected.toSorted());
    expect(ManagedPolicyArns.filter((arn) => !arn.endsWith("/AWSLambdaBasicExecutionRole"))).toEqual([]);
  });

  test("the bucket is private, encrypted, TLS-only and kept, triggers on input/ alone, and tells EventBridge", () => {
    expect(Resources.Bucket).toMatchObject({
      DeletionPolicy: "RetainExceptOnCreate",
      Properties: {
        BucketName: "bingo-judge-guid",
        BucketEncryption: {
          ServerSideEncryptionConfiguration: [{ ServerSideEncryptionByDefault: { SSEAlgorithm: "AES256" } }],
        },
        PublicAccessBlockConfiguration: {
          BlockPublicAcls: true,
          BlockPublicPolicy: true,
          IgnorePublicAcls: true,
          RestrictPublicBuckets: true,
        },
        LifecycleConfiguration: {
          Rules: [{ Status: "Enabled", AbortIncompleteMultipartUpload: { DaysAfterInitiation: 1 } }, "<AWS::NoValue>"],
        },
        NotificationConfiguration: {
          EventBridgeConfiguration: { EventBridgeEnabled: true },
          LambdaConfigurations: [
            { Event: "s3:ObjectCreated:*", Filter: { S3Key: { Rules: [{ Name: "prefix", Value: "input/" }] } } },
          ],
        },
      },
    });
    expect(Resources.BucketPolicy.Properties.PolicyDocument.Statement).toMatchObject([
      {
        Effect: "Deny",
        Resource: [BUCKET_ARN, `${BUCKET_ARN}/*`],
        Condition: { Bool: { "aws:SecureTransport": "false" } },
      },
    ]);
  });

  test("failed events go to an encrypted queue with an alarm", () => {
    expect(Resources.UploadFunctionEventInvokeConfig.Properties.DestinationConfig.OnFailure).toEqual({
      Destination: "<FailedEvents.Arn>",
    });
    expect(Resources.FailedEvents.Properties.SqsManagedSseEnabled).toBe(true);
    expect(Resources.FailedEventsAlarm.Properties.Dimensions).toEqual([
      { Name: "QueueName", Value: "<FailedEvents.QueueName>" },
    ]);
  });

  test.each(["Upload", "Api", "Batch"])("%sFunction is Node 24 on arm64, with logs that expire", (name) => {
    const settings = { Runtime: "nodejs24.x", Architectures: ["arm64"], LoggingConfig: { LogGroup: `<${name}Logs>` } };
    expect(Resources[`${name}Function`].Properties).toMatchObject(settings);
    expect(Resources[`${name}Logs`].Properties.RetentionInDays).toBe(30);
  });

  test("the access log is JSON that expires, and holds none of a caller's text", () => {
    const { DestinationArn, Format } = Resources.ApiApiGatewayDefaultStage.Properties.AccessLogSettings;
    expect(DestinationArn).toBe("<AccessLogs.Arn>");
    expect(JSON.parse(Format)).toMatchObject({ requestId: "$context.requestId", status: "$context.status" });
    expect(Format).not.toMatch(/path|userAgent|message|\n/i);
    expect(Resources.AccessLogs.Properties.RetentionInDays).toBe(30);
  });

  test.each(["Upload", "Api", "Batch"])("%sFunction knows its stack's name, and has no cap", (name) => {
    const { Environment, ReservedConcurrentExecutions = "<AWS::NoValue>" } = Resources[`${name}Function`].Properties;
    expect(Environment.Variables.STACK_NAME).toBe("My-Stack");
    expect(ReservedConcurrentExecutions).toBe("<AWS::NoValue>");
  });

  test("the outputs name the URL, the bucket and the job's role", () => {
    expect(Outputs.ApiUrl.Value).toMatch(/^https:\/\/<Api>\.execute-api\./);
    expect(Outputs.BucketName.Value).toBe("<Bucket>");
    expect(Outputs.BucketArn.Value).toBe(BUCKET_ARN);
    expect(Outputs.RerunCommand.Value).toMatch(/^aws s3control create-job [^\n]*--role-arn <BatchJobRole.Arn>[^\n]*$/);
  });
});

test.each([
  [{}, 1769],
  [{ MemoryMb: 512 }, 512],
])("with the parameters %j, every function has %i MB", (given, megabytes) => {
  const functions = Object.values(deployed(given).Resources).filter(({ Type }) => Type === "AWS::Lambda::Function");
  expect(functions.map(({ Properties }) => Properties.MemorySize)).toEqual(Array(3).fill(megabytes));
});

describe("with every option for operating", () => {
  const given = { AlarmTopicArn: "arn:topic", ApiConcurrency: "20", BatchConcurrency: "50", ObjectExpiryDays: "7" };
  const { Resources, Conditions } = deployed(given);

  test("the API and Batch are capped, and Batch's throttles raise no alarm", () => {
    expect(Resources.ApiFunction.Properties.ReservedConcurrentExecutions).toBe("20");
    expect(Resources.BatchFunction.Properties.ReservedConcurrentExecutions).toBe("50");
    expect(Conditions[Resources.BatchThrottlesAlarm.Condition]).toBe(false);
  });

  test("objects expire", () => {
    const { Rules } = Resources.Bucket.Properties.LifecycleConfiguration;
    expect(Rules).toContainEqual({ Id: "expiry", Status: "Enabled", ExpirationInDays: "7" });
  });

  test("each kind of failure has an alarm that notifies the topic", () => {
    const alarms = Object.values(Resources).filter(({ Type }) => Type === "AWS::CloudWatch::Alarm");
    const watched = alarms.map(({ Properties: { Namespace, MetricName, Dimensions } }) =>
      [Namespace, MetricName, ...Dimensions.map(({ Name, Value }) => `${Name}=${Value}`)].join(" "),
    );
    expect(watched.sort()).toEqual([
      "AWS/ApiGateway 5xx ApiId=<Api>",
      "AWS/Lambda AsyncEventAge FunctionName=<UploadFunction>",
      "AWS/Lambda Throttles FunctionName=<ApiFunction>",
      "AWS/Lambda Throttles FunctionName=<BatchFunction>",
      "AWS/Lambda Throttles FunctionName=<UploadFunction>",
      "AWS/SQS ApproximateNumberOfMessagesVisible QueueName=<FailedEvents.QueueName>",
    ]);
    for (const { Properties } of alarms) expect(Properties.AlarmActions).toEqual(["arn:topic"]);
  });
});
