# The server, with its built-in packs. This file has not been built yet: see docs/server.md.
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=devel
RUN CGO_ENABLED=0 go build -trimpath -o /wildgym \
    -ldflags "-X github.com/wildgym/wildgym/internal/build.version=${VERSION}" ./cmd/wildgym

FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /wildgym /wildgym
# The server refuses this address unless WILDGYM_TOKEN is set.
ENV WILDGYM_LISTEN=0.0.0.0:7450
EXPOSE 7450
ENTRYPOINT ["/wildgym"]
CMD ["serve"]
