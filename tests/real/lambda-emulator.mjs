// What the Lambda image's runtime interface emulator does for `sam local`: a POST is an event, and its reply the result.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const [file, name] = process.env.AWS_LAMBDA_FUNCTION_HANDLER.split(".");

createServer(async (request, response) => {
  const end = Date.now() + 1000 * process.env.AWS_LAMBDA_FUNCTION_TIMEOUT;
  const id = randomUUID();
  const context = { awsRequestId: id, invokedFunctionArn: "", getRemainingTimeInMillis: () => end - Date.now() };
  const event = await json(request);
  const result = await import(pathToFileURL(`${file}.mjs`).href)
    .then((module) => module[name](event, context))
    .catch((error) => ({ errorType: error.name, errorMessage: error.message }));
  // SAM waits for these lines before it reads the reply.
  const figures = "Duration: 0 ms\tBilled Duration: 0 ms\tMemory Size: 1 MB\tMax Memory Used: 1 MB\t";
  console.log(`END RequestId: ${id}\nREPORT RequestId: ${id}\t${figures}`);
  response.end(JSON.stringify(result ?? null));
}).listen(Number(process.argv[2]), "127.0.0.1");
