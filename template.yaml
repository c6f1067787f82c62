AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: bingo-judge answers three online-judge bingo problems by bucket upload and over HTTPS.

Parameters:
  PublicApi:
    Type: String
    AllowedValues: ["true", "false"]
    Default: "false"
    Description: Open the page and the routes that touch no storage to anyone. /files and /uploads always need IAM.
  MemoryMb:
    Type: Number
    MinValue: 512
    MaxValue: 10240
    Default: 1769
    Description: Each function's memory. 1769 buys one whole vCPU. A new account may allow only 512.
  MaxObjectBytes:
    Type: Number
    MinValue: 1
    MaxValue: 5368709120
    Default: 1073741824
    Description: The largest input object, and the most that a zip may unpack to.
  ApiRateLimit:
    Type: Number
    MinValue: 1
    Default: 20
    Description: Requests a second for each route, from all callers together.
  ApiBurstLimit:
    Type: Number
    MinValue: 1
    Default: 40
    Description: Requests in a burst for each route.
  LogRetentionDays:
    Type: Number
    AllowedValues: [1, 3, 7, 14, 30, 60, 90, 180, 365]
    Default: 30
    Description: How long the logs are kept.
  AlarmTopicArn:
    Type: String
    Default: ""
    Description: An SNS topic to notify when any alarm fires.
  Architecture:
    Type: String
    AllowedValues: [arm64, x86_64]
    Default: arm64
    Description: The functions' processor. The bundles run on either; sam local is given the machine's own.
  AllowedOrigins:
    Type: String
    Default: ""
    Description: Sites whose pages may call the public routes and use the bucket's links, as https://a.edu,https://b.edu.
  ApiConcurrency:
    Type: Number
    MinValue: 0
    Default: 0
    Description: The most requests that the API's function serves at once. 0 means no cap.
  BatchConcurrency:
    Type: Number
    MinValue: 0
    Default: 0
    Description: The most objects that a Batch Operations job answers at once. 0 means no cap.
  ObjectExpiryDays:
    Type: Number
    MinValue: 0
    Default: 0
    Description: Delete every object in the bucket when it is this many days old. 0 means never.

Conditions:
  HasOrigins: !Not [!Equals [!Ref AllowedOrigins, ""]]
  IsPublic: !Equals [!Ref PublicApi, "true"]
  HasAlarmTopic: !Not [!Equals [!Ref AlarmTopicArn, ""]]
  LeavesApiUncapped: !Equals [!Ref ApiConcurrency, "0"]
  LeavesBatchUncapped: !Equals [!Ref BatchConcurrency, "0"]
  KeepsObjects: !Equals [!Ref ObjectExpiryDays, "0"]

Globals:
  Function:
    Runtime: nodejs24.x
    Architectures: [!Ref Architecture]
    Handler: index.handler
    MemorySize: !Ref MemoryMb
    Environment:
      Variables:
        POWERTOOLS_SERVICE_NAME: bingo-judge
        STACK_NAME: !Ref AWS::StackName
        MAX_OBJECT_BYTES: !Ref MaxObjectBytes
        # Empty on AWS. It is declared because sam local drops any variable that is not.
        AWS_ENDPOINT_URL_S3: ""

Resources:
  Bucket:
    Type: AWS::S3::Bucket
    # Kept when the stack is deleted, but not when its first deploy rolls back.
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      # The stack's id makes the name new for each stack, so a retained bucket never blocks the next one.
      BucketName: !Sub
        - bingo-judge-${Id}
        - Id: !Select [2, !Split [/, !Ref AWS::StackId]]
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: { SSEAlgorithm: AES256 }
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      OwnershipControls:
        Rules:
          - ObjectOwnership: BucketOwnerEnforced
      # For other stacks to hear of a finished report. The transform adds UploadFunction's trigger beside it.
      NotificationConfiguration:
        EventBridgeConfiguration: { EventBridgeEnabled: true }
      CorsConfiguration: !If
        - HasOrigins
        - CorsRules:
            - {
                AllowedOrigins: !Split [",", !Ref AllowedOrigins],
                AllowedMethods: [GET, HEAD, POST],
                AllowedHeaders: ["*"],
                MaxAge: 3600,
              }
        - !Ref AWS::NoValue
      LifecycleConfiguration:
        Rules:
          - Id: abandoned-multipart-uploads
            Status: Enabled
            AbortIncompleteMultipartUpload: { DaysAfterInitiation: 1 }
          - !If
            - KeepsObjects
            - !Ref AWS::NoValue
            - { Id: expiry, Status: Enabled, ExpirationInDays: !Ref ObjectExpiryDays }

  BucketPolicy:
    Type: AWS::S3::BucketPolicy
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      Bucket: !Ref Bucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Sid: TlsOnly
            Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt Bucket.Arn, !Sub "${Bucket.Arn}/*"]
            Condition:
              Bool: { aws:SecureTransport: "false" }

  UploadFunction:
    Type: AWS::Serverless::Function
    # For sam build, which would otherwise copy CodeUri as it finds it, however old or empty.
    Metadata: { BuildMethod: makefile, ProjectRootDirectory: infra/sam-build, WorkingDirectory: . }
    Properties:
      Description: Answers each object under input/.
      CodeUri: dist/upload
      # A zip of up to 5 GiB is read from disk, and an answer of up to 4 GiB waits there until it is whole.
      EphemeralStorage: { Size: 10240 }
      Timeout: 900
      LoggingConfig: { LogGroup: !Ref UploadLogs }
      Policies:
        # The bucket depends on this function, so a Ref to it here would be a cycle. Its name is spelled out.
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Action: s3:GetObject
              Resource: !Sub
                - arn:${AWS::Partition}:s3:::bingo-judge-${Id}/input/*
                - Id: !Select [2, !Split [/, !Ref AWS::StackId]]
            - Effect: Allow
              Action: [s3:PutObject, s3:DeleteObject, s3:AbortMultipartUpload]
              Resource: !Sub
                - arn:${AWS::Partition}:s3:::bingo-judge-${Id}/output/*
                - Id: !Select [2, !Split [/, !Ref AWS::StackId]]
            # Without this, a missing key is a 403 and not a 404. A GET has no prefix to put a condition on.
            - Effect: Allow
              Action: s3:ListBucket
              Resource: !Sub
                - arn:${AWS::Partition}:s3:::bingo-judge-${Id}
                - Id: !Select [2, !Split [/, !Ref AWS::StackId]]
      EventInvokeConfig:
        MaximumRetryAttempts: 2
        DestinationConfig:
          OnFailure: { Type: SQS, Destination: !GetAtt FailedEvents.Arn }
      Events:
        Upload:
          Type: S3
          Properties:
            Bucket: !Ref Bucket
            Events: s3:ObjectCreated:*
            Filter:
              S3Key:
                Rules:
                  - { Name: prefix, Value: input/ }

  ApiFunction:
    Type: AWS::Serverless::Function
    Metadata: { BuildMethod: makefile, ProjectRootDirectory: infra/sam-build, WorkingDirectory: . }
    Properties:
      Description: The HTTP API and the page.
      CodeUri: dist/api
      EphemeralStorage: { Size: 4608 }
      Timeout: 29
      ReservedConcurrentExecutions: !If [LeavesApiUncapped, !Ref AWS::NoValue, !Ref ApiConcurrency]
      LoggingConfig: { LogGroup: !Ref ApiLogs }
      Environment:
        Variables:
          BUCKET_NAME: !Ref Bucket
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource: !Sub ${Bucket.Arn}/input/*
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject, s3:DeleteObject, s3:AbortMultipartUpload]
              Resource: !Sub ${Bucket.Arn}/output/*
            - Effect: Allow
              Action: s3:ListBucket
              Resource: !GetAtt Bucket.Arn
      Events:
        Page: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: / } }
        Health: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: /health } }
        Formats: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: /formats } }
        OpenApi: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: /openapi.json } }
        Solve: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /solve } }
        Validate: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /validate } }
        Explain: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /explain } }
        Check: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /check } }
        Mark: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /mark } }
        Tests: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: "/tests/{format}" } }
        PutFile: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: PUT, Path: "/files/{name+}" } }
        GetFile: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: "/files/{name+}" } }
        StartUpload: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: POST, Path: /uploads } }
        GetUpload: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: GET, Path: "/uploads/{id}" } }
        # API Gateway would send these three to the default route, which needs IAM.
        HeadPage: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: / } }
        HeadHealth: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: HEAD, Path: /health } }
        Preflight: { Type: HttpApi, Properties: { ApiId: !Ref Api, Method: OPTIONS, Path: "/{proxy+}" } }
        # Any other request, so that its 404 or 405 is problem+json too.
        Default: { Type: HttpApi, Properties: { ApiId: !Ref Api } }

  Api:
    Type: AWS::Serverless::HttpApi
    Properties:
      Auth: { EnableIamAuthorizer: true, DefaultAuthorizer: AWS_IAM }
      CorsConfiguration: !If
        - HasOrigins
        - AllowOrigins: !Split [",", !Ref AllowedOrigins]
          AllowMethods: [GET, HEAD, POST, PUT]
          AllowHeaders: [accept, authorization, content-type, x-amz-content-sha256, x-amz-date, x-amz-security-token]
          ExposeHeaders: [bingo-files, bingo-format, bingo-warnings, content-disposition, location, retry-after]
          MaxAge: 3600
        - !Ref AWS::NoValue
      # It holds the route and not the path: the gateway escapes nothing, so a caller's text could forge a field.
      AccessLogSettings:
        DestinationArn: !GetAtt AccessLogs.Arn
        Format: >-
          {"time":"$context.requestTime","requestId":"$context.requestId","route":"$context.routeKey",
          "status":"$context.status","error":"$context.error.responseType","milliseconds":"$context.responseLatency",
          "ip":"$context.identity.sourceIp","caller":"$context.identity.userArn"}
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref ApiRateLimit
        ThrottlingBurstLimit: !Ref ApiBurstLimit
      # SAM cannot switch Auth by a condition, but it keeps these. A route that is not listed here stays IAM.
      DefinitionBody:
        openapi: 3.0.1
        info: { title: !Ref AWS::StackName, version: "1" }
        paths:
          /:
            get: { security: !If [IsPublic, [], [{ AWS_IAM: [] }]] }
            head: { security: !If [IsPublic, [], [{ AWS_IAM: [] }]] }
          /health:
            get: { security: !If [IsPublic, [], [{ AWS_IAM: [] }]] }
            head: { security: !If [IsPublic, [], [{ AWS_IAM: [] }]] }
          # A browser never signs a preflight.
          /{proxy+}: { options: { security: !If [HasOrigins, [], [{ AWS_IAM: [] }]] } }
          /formats: { get: { security: !If [IsPublic, [], [{ AWS_IAM: [] }]] } }
          /openapi.json: { get: { security: !If [IsPublic, [], [{ AWS_IAM: [] }]] } }
          /solve: { post: { security: !If [IsPublic, [], [{ AWS_IAM: [] }]] } }
          /validate: { post: { security: !If [IsPublic, [], [{ AWS_IAM: [] }]] } }
          /explain: { post: { security: !If [IsPublic, [], [{ AWS_IAM: [] }]] } }
          /check: { post: { security: !If [IsPublic, [], [{ AWS_IAM: [] }]] } }
          /mark: { post: { security: !If [IsPublic, [], [{ AWS_IAM: [] }]] } }
          /tests/{format}: { get: { security: !If [IsPublic, [], [{ AWS_IAM: [] }]] } }

  BatchFunction:
    Type: AWS::Serverless::Function
    Metadata: { BuildMethod: makefile, ProjectRootDirectory: infra/sam-build, WorkingDirectory: . }
    Properties:
      Description: Answers objects again for S3 Batch Operations.
      CodeUri: dist/batch
      EphemeralStorage: { Size: 10240 }
      Timeout: 900
      ReservedConcurrentExecutions: !If [LeavesBatchUncapped, !Ref AWS::NoValue, !Ref BatchConcurrency]
      LoggingConfig: { LogGroup: !Ref BatchLogs }
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Action: s3:GetObject
              Resource: !Sub ${Bucket.Arn}/input/*
            - Effect: Allow
              Action: [s3:PutObject, s3:DeleteObject, s3:AbortMultipartUpload]
              Resource: !Sub ${Bucket.Arn}/output/*
            - Effect: Allow
              Action: s3:ListBucket
              Resource: !GetAtt Bucket.Arn

  BatchJobRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: { Service: batchoperations.s3.amazonaws.com }
            Action: sts:AssumeRole
      Policies:
        - PolicyName: rerun
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: lambda:InvokeFunction
                Resource: !GetAtt BatchFunction.Arn
              # S3 lists the bucket for the job through an inventory.
              - Effect: Allow
                Action: s3:PutInventoryConfiguration
                Resource: !GetAtt Bucket.Arn
              # Manifests and completion reports.
              - Effect: Allow
                Action: [s3:GetObject, s3:GetObjectVersion, s3:PutObject]
                Resource: !Sub ${Bucket.Arn}/batch/*

  FailedEvents:
    Type: AWS::SQS::Queue
    DeletionPolicy: Delete
    UpdateReplacePolicy: Retain
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  FailedEventsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: An upload failed three times, and its result may be missing or stale. Replay its event.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions:
        - { Name: QueueName, Value: !GetAtt FailedEvents.QueueName }
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  WaitingEventsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: An upload has waited more than ten minutes to be answered.
      Namespace: AWS/Lambda
      MetricName: AsyncEventAge
      Dimensions:
        - { Name: FunctionName, Value: !Ref UploadFunction }
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 600000
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  # A 500 that the function itself answers is no Lambda error, so only the gateway counts them all.
  ApiErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The API answered with a 5xx. Its access log gives the request's id.
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions:
        - { Name: ApiId, Value: !Ref Api }
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  UploadThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Lambda had no concurrency left for an upload, which now waits.
      Namespace: AWS/Lambda
      MetricName: Throttles
      Dimensions:
        - { Name: FunctionName, Value: !Ref UploadFunction }
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  ApiThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Lambda had no concurrency left for a request to the API, which failed.
      Namespace: AWS/Lambda
      MetricName: Throttles
      Dimensions:
        - { Name: FunctionName, Value: !Ref ApiFunction }
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  BatchThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    # A job runs into its own cap as a matter of course.
    Condition: LeavesBatchUncapped
    Properties:
      AlarmDescription: A Batch Operations job has used up the account's Lambda concurrency.
      Namespace: AWS/Lambda
      MetricName: Throttles
      Dimensions:
        - { Name: FunctionName, Value: !Ref BatchFunction }
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  AccessLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      # Groups under this prefix share one entry in the account's small policy for delivering logs.
      LogGroupName: !Sub /aws/vendedlogs/${AWS::StackName}/api-access
      RetentionInDays: !Ref LogRetentionDays
  UploadLogs:
    Type: AWS::Logs::LogGroup
    Properties: { RetentionInDays: !Ref LogRetentionDays }
  ApiLogs:
    Type: AWS::Logs::LogGroup
    Properties: { RetentionInDays: !Ref LogRetentionDays }
  BatchLogs:
    Type: AWS::Logs::LogGroup
    Properties: { RetentionInDays: !Ref LogRetentionDays }

Outputs:
  ApiUrl:
    Description: The API and the page.
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  ApiArn:
    Description: The API as a caller's policy names it.
    Value: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}
  BucketName:
    Description: Upload under input/; results appear under output/.
    Value: !Ref Bucket
  BucketArn:
    Description: The bucket as a policy or an EventBridge rule names it.
    Value: !GetAtt Bucket.Arn
  UploadFunctionName:
    Description: The function to which failed events are replayed.
    Value: !Ref UploadFunction
  FailedEventsUrl:
    Description: The queue of events that failed three times.
    Value: !Ref FailedEvents
  RerunCommand:
    Description: Starts an S3 Batch Operations job that answers every input again.
    Value: !Sub >-
      aws s3control create-job --region ${AWS::Region} --account-id ${AWS::AccountId}
      --role-arn ${BatchJobRole.Arn} --priority 10 --no-confirmation-required
      --operation 'LambdaInvoke={FunctionArn=${BatchFunction.Arn},InvocationSchemaVersion=2.0}'
      --manifest-generator 'S3JobManifestGenerator={SourceBucket=${Bucket.Arn},EnableManifestOutput=false,Filter={KeyNameConstraint={MatchAnyPrefix=[input/]}}}'
      --report 'Bucket=${Bucket.Arn},Prefix=batch,Format=Report_CSV_20180820,Enabled=true,ReportScope=FailedTasksOnly'
