ARG GO_IMAGE=docker.io/library/golang:1.26

FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# What `kalah --version` reports.
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -X main.version=${VERSION}" -o /out/kalah ./cmd/kalah && mkdir /out/data

FROM scratch
# Only `kalah match` needs these, to call a bot over HTTPS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/kalah /kalah
# A new volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
ENV KALAH_ADDR=:8080 KALAH_DATA_DIR=/data KALAH_CACHE_DIR=/data/cache
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=5s CMD ["/kalah", "health"]
ENTRYPOINT ["/kalah"]
