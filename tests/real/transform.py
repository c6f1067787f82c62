"""Prints a SAM template, as JSON, after AWS's own transform. It needs cfn-lint, and makes no request."""

import json
import sys

from cfnlint.decode import cfn_yaml
from samtranslator.parser.parser import Parser
from samtranslator.translator.translator import Translator

template = json.loads(json.dumps(cfn_yaml.load(sys.argv[1])))
for resource in template["Resources"].values():
    if resource["Type"] == "AWS::Serverless::Function":
        # sam deploy does this when it uploads the bundles.
        resource["Properties"]["CodeUri"] = "s3://artifacts/bundle.zip"

print(json.dumps(Translator({}, Parser()).translate(template, json.loads(sys.argv[2]))))
