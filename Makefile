GOLANGCI_LINT ?= go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
FUZZTIME ?= 1m

.PHONY: build demo test race lint cross fuzz bench dist clean

build:
	CGO_ENABLED=0 go build -trimpath -o bin/editblock ./cmd/editblock

demo: build
	@sh scripts/demo.sh

test:
	go test ./...

race:
	go test -race -short ./...

lint:
	@test -z "$$(gofmt -l .)" || { echo "gofmt would change:"; gofmt -l .; exit 1; }
	go vet ./...
	go mod tidy -diff
	$(GOLANGCI_LINT) run ./...

cross:
	GOOS=darwin GOARCH=arm64 go build ./...
	GOOS=windows GOARCH=amd64 go build ./...

fuzz:
	@sh scripts/fuzz.sh $(FUZZTIME)

bench: build
	go test -run '^$$' -bench . -benchmem .
	go run ./internal/bench bin/editblock

dist:
	go run ./internal/dist

clean:
	rm -rf bin dist
