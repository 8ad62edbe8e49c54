# Needs Go, Python and make. Everything else is fetched into ignored folders.
TOOLS := $(CURDIR)/.cache/tools
BUF := github.com/bufbuild/buf/cmd/buf@v1.75.0
LINTER := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
PLUGINS := google.golang.org/protobuf/cmd/protoc-gen-go@v1.36.12 google.golang.org/grpc/cmd/protoc-gen-go-grpc@v1.6.2
export PATH := $(TOOLS):$(PATH)

# With the settings of `build`, tests reuse what it compiled. `make lint` runs vet.
TEST_FLAGS := -trimpath -count=1 -vet=off
GO_TEST := CGO_ENABLED=0 go test $(TEST_FLAGS)

# The race detector makes a test some ten times slower, so only these packages get it.
# The server's tests play many episodes at once, and so cover all that episodes share.
CONCURRENT := server internal/llm clients/go
# It needs a C compiler; the product does not.
RACE = $(if $(filter 1,$(shell go env CGO_ENABLED)),-race)

.PHONY: build demo demo-live test test-full lint generate release-proto

build:
	CGO_ENABLED=0 go build -trimpath -o bin/wildgym ./cmd/wildgym

include python.mk

demo: py-demo

demo-live:
	$(MAKE) py-demo PY_DEMO_PREFIX=scripts/local-model

test: build
	$(GO_TEST) $(filter-out $(addprefix %/,$(CONCURRENT)),$(shell go list ./...))
	go test $(TEST_FLAGS) $(RACE) $(addprefix ./,$(CONCURRENT))
	$(MAKE) py-test

# The trainers, Ray, the browser, and a short run with a real model as the user.
test-full: build
	WILDGYM_TEST_FULL=1 $(GO_TEST) -run Browser ./clients/tools/page
	scripts/local-model --model HuggingFaceTB/SmolLM2-360M-Instruct --quantisation Q8_0 \
		env $(GO_TEST) -run RealModel -v ./env
	$(MAKE) py-test-full

$(TOOLS)/.installed: Makefile
	for tool in $(BUF) $(LINTER) $(PLUGINS); do GOBIN=$(TOOLS) go install $$tool || exit 1; done
	touch $@

generate: $(TOOLS)/.installed py-generate
	buf generate

lint: $(TOOLS)/.installed py-lint
	golangci-lint run ./...
	buf lint
	buf breaking --against proto/released.binpb
	rm -rf .cache/generated && buf generate --output .cache/generated
	diff -r --exclude='*.proto' .cache/generated/proto/wildgym proto/wildgym || { echo "Run make generate."; exit 1; }

# Adds the proto as it stands to what `make lint` keeps compatible. Run it at each release.
release-proto: $(TOOLS)/.installed
	buf breaking --against proto/released.binpb
	buf build --exclude-source-info --output proto/released.binpb
