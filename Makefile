GOLANGCI_LINT ?= go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
# The linter must be built for this machine, and only then be told of WebAssembly.
GOLANGCI_LINT_JS = $(if $(filter go,$(firstword $(GOLANGCI_LINT))),\
	go run -exec 'env $(WASM)' $(lastword $(GOLANGCI_LINT)),$(WASM) $(GOLANGCI_LINT))
WASM = GOOS=js GOARCH=wasm
ACTIONLINT ?= go run github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
FUZZTIME ?= 1m
# For the packages. Their checks need an interpreter with pip, ruff, mypy and anthropic.
PYTHON ?= python3
NODE_TOOLS = packages/js/node_modules/.package-lock.json

.PHONY: build demo test race lint cross fuzz bench dist clean
.PHONY: packages lint-packages test-packages bench-packages test-sdks

build:
	CGO_ENABLED=0 go build -trimpath -o bin/editblock ./cmd/editblock

demo: build
	@sh internal/scripts/demo.sh

test:
	go test ./...

race:
	go test -race -short ./...

lint:
	@files=$$(gofmt -l . | grep -v node_modules/); test -z "$$files" || { echo "gofmt would change: $$files"; exit 1; }
	go vet ./...
	go mod tidy -diff
	$(GOLANGCI_LINT) run ./...
	$(ACTIONLINT) examples/workflow.yml

cross:
	GOOS=darwin GOARCH=arm64 go build ./...
	GOOS=windows GOARCH=amd64 go build ./...

fuzz:
	@sh internal/scripts/fuzz.sh $(FUZZTIME)

bench: build
	go test -run '^$$' -bench . -benchmem ./internal/acceptance
	go run ./internal/bench bin/editblock
	go run ./internal/bench -growth bin/editblock

$(NODE_TOOLS): packages/js/package.json packages/js/package-lock.json
	cd packages/js && npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

packages: $(NODE_TOOLS)
	go run ./internal/dist -local

# The build has run tsc on the source, and has generated the report types that these need.
lint-packages: packages
	$(WASM) go vet ./packages/...
	$(GOLANGCI_LINT_JS) run ./packages/... ./batch
	cd packages/js && node_modules/.bin/eslint . && node_modules/.bin/tsc -p examples
	cd packages/python && $(PYTHON) -m ruff check && $(PYTHON) -m ruff format --check && $(PYTHON) -m mypy

test-packages: packages
	PYTHON=$(PYTHON) sh packages/test.sh

bench-packages: packages
	PYTHON=$(PYTHON) sh packages/test.sh bench

# A module of its own, so that users of the library do not depend on the providers' SDKs.
test-sdks:
	cd examples/sdks && go vet ./... && $(GOLANGCI_LINT) run ./... && go test ./...

dist: $(NODE_TOOLS)
	go run ./internal/dist

clean:
	rm -rf bin dist packages/js/lib
