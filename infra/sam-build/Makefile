# sam build runs these in the folder of template.yaml, one for each function.
build-UploadFunction: bundle = dist/upload
build-ApiFunction: bundle = dist/api
build-BatchFunction: bundle = dist/batch

# An installed package has no source, and its bundles are already built.
compile = $(if $(wildcard functions),npm run build && npm run typecheck,true)
# Each build replaces dist/, so under sam build --parallel they take turns.
lock = "$(ARTIFACTS_DIR)/../building"

build-UploadFunction build-ApiFunction build-BatchFunction:
	@test ! -d functions || test -d node_modules/esbuild || { echo "Run npm ci, then sam build again." >&2; exit 1; }
	@until mkdir $(lock) 2>/dev/null; do sleep 1; done; trap 'rmdir $(lock)' EXIT; trap 'exit 1' INT TERM HUP; \
	$(compile) && cp -R $(bundle)/. "$(ARTIFACTS_DIR)"
